import type { ComponentChildren, VNode } from 'preact';
import type { Account, Call } from '../../src/account/account.ts';

/** A named part of a run's calls. It is worked out anew for each newer account. */
export interface Scope {
  label: string;
  within(account: Account): (call: Call, index: number) => boolean;
}

/** What every part of the page shares: the run, the open call, and the ways to change them. */
export interface Choice {
  account: Account;
  /** The index of the open call. */
  chosen: number | undefined;
  choose(index: number | undefined): void;
  hrefOf(index: number): string;
  scope: Scope | undefined;
  setScope(scope: Scope | undefined): void;
}

interface LinkProps {
  choice: Choice;
  index: number;
  class?: string;
  /** -1 within a list that the arrow keys move through. */
  tabIndex?: number;
  children?: ComponentChildren;
}

/** Leaves a click that opens a new tab to the browser. */
export function isPlainClick(event: MouseEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return false;
  event.preventDefault();
  return true;
}

export function CallLink({ choice, index, children, ...rest }: LinkProps): VNode {
  return (
    <a
      href={choice.hrefOf(index)}
      aria-current={choice.chosen === index || undefined}
      onClick={(event) => isPlainClick(event) && choice.choose(index)}
      {...rest}
    >
      {children ?? `#${index} ${choice.account.calls[index]?.name}`}
    </a>
  );
}
