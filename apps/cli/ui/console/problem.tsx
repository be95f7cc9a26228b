import type { VNode } from 'preact';
import type { Refusal } from './api.ts';

/** Why a page is empty, or is no longer being updated. */
export function Problem({ problem, hasView }: { problem?: Refusal; hasView?: boolean }): VNode | null {
  if (!problem) return null;
  const parts = problem.message.split('`');
  return (
    <p class="notice" data-tone="failed" role="alert">
      {hasView && <b>This page is out of date. </b>}
      {parts.map((part, index) => (index % 2 ? <code key={part}>{part}</code> : part))}
    </p>
  );
}

/** Stands in for a page whose view has not come. */
export const Pending = ({ problem }: { problem?: Refusal }): VNode =>
  problem ? <Problem problem={problem} /> : <p class="empty pending">Loading…</p>;
