import type { Call, CallStatus } from '../../src/account/account.ts';

/** `look` is the colour. Only these fixed words reach an attribute that a stylesheet reads. */
const STATUSES: Record<CallStatus, { label: string; look: string }> = {
  ok: { label: 'ok', look: 'good' },
  degraded: { label: 'degraded', look: 'paused' },
  partial: { label: 'partial', look: 'paused' },
  failed: { label: 'failed', look: 'failed' },
  blocked: { label: 'blocked', look: 'loop' },
  in_doubt: { label: 'in doubt', look: 'failed' },
  stopped: { label: 'stopped', look: 'open' },
  waiting: { label: 'waiting', look: 'open' },
  running: { label: 'running', look: 'busy' },
  cut_off: { label: 'cut off', look: 'open' },
  replayed: { label: 'ran earlier', look: 'over' },
};

export const statusOf = ({ status }: Call): string => STATUSES[status].label;
export const toneOf = ({ status }: Call): string => STATUSES[status].look;

/** A call that went well is drawn in the colour of its kind. */
export function lookOf(call: Call): string {
  if (call.undo === 'failed') return 'failed';
  if (call.status !== 'ok') return toneOf(call);
  if (call.attempts) return 'retried';
  return call.kind === 'model' || call.kind === 'tool' ? call.kind : 'step';
}

export function isProblem({ status, attempts, notes, failedBy, undo }: Call): boolean {
  if (undo === 'failed') return true;
  if (status === 'ok') return attempts !== undefined || notes !== undefined;
  return failedBy === undefined && status !== 'running' && status !== 'waiting' && status !== 'replayed';
}

/** False for a call that only happened to be the last before a bad ending. */
export const isAtFault = (call: Call | undefined): boolean =>
  call?.undo === 'failed' || !['ok', 'degraded', 'partial', 'replayed'].includes(call?.status ?? 'ok');

/** What sets a call apart, beside its status. */
export function badgesOf({ replays, again, attempts, undo }: Call): string[] {
  return [
    attempts && attempts.length > 1 && `${attempts.length} attempts`,
    again !== undefined && 'ran again',
    replays && (replays > 1 ? `replayed ×${replays}` : 'replayed'),
    undo && (undo === 'done' ? 'undone' : 'undo failed'),
  ].filter((badge) => typeof badge === 'string');
}

export const nameOf = (call: Call, index: number): string =>
  `#${index} ${call.name}: ${[statusOf(call), ...badgesOf(call)].join(', ')}`;
