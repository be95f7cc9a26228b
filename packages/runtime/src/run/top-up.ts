import { CheckpointError } from '@evenkeel/checkpoint';
import { type Check, is, type Options } from '@evenkeel/core';
import type { Session } from '../journal.ts';

/** How much to add to a run's limits. A limit that the run does not have stays without one. */
export interface TopUp {
  /** Default: 0. */
  calls?: number;
  /** Default: 0. */
  tokens?: number;
  /** Default: 0. */
  usd?: number;
  /** Default: 0. */
  timeMs?: number;
}

export const TOP_UP_NOTE = 'top-up';
const FORMAT = 1;
/** A ledger counts in billionths of a dollar, in safe integers. */
const MAX_USD = 1_000_000;

const whole = is.check('a whole number, 1 or more', (count) => Number.isSafeInteger(count) && (count as number) >= 1);
export const TOP_UP_RULES: Record<keyof TopUp, Check> = {
  calls: whole,
  tokens: whole,
  usd: is.check(`a number above 0, up to ${MAX_USD}`, (usd) => typeof usd === 'number' && usd > 0 && usd <= MAX_USD),
  timeMs: whole,
};
const UNITS = Object.keys(TOP_UP_RULES) as (keyof TopUp)[];

/** Without the noise of binary fractions, since people read it. */
const sum = (a: number, b: number): number => Number((a + b).toFixed(9));

export function readTopUp(note: unknown): TopUp | undefined {
  if (note === undefined) return undefined;
  const { format, ...amount } = note as TopUp & { format: number };
  if (format === FORMAT) return amount;
  throw new CheckpointError('newer_format', `This run has a top-up in format ${format}. Upgrade evenkeel to open it.`);
}

export function addTopUp(session: Session, amount: TopUp): void {
  const total = readTopUp(session.getNote(TOP_UP_NOTE)) ?? {};
  for (const unit of UNITS) if (amount[unit]) total[unit] = sum(total[unit] ?? 0, amount[unit]);
  session.setNote(TOP_UP_NOTE, { format: FORMAT, ...total });
}

/** The top-up is kept apart from the limits, since a worker may set those again at each resume. */
export function toppedUp(session: Session, limits: Options, defaults: TopUp = {}): Options {
  const amount = readTopUp(session.getNote(TOP_UP_NOTE));
  if (!amount) return limits;
  const raised = UNITS.flatMap((unit) => {
    const limit: number | undefined = limits[unit] ?? defaults[unit];
    return limit === undefined || !amount[unit] ? [] : [[unit, sum(limit, amount[unit])]];
  });
  return { ...limits, ...Object.fromEntries(raised) };
}
