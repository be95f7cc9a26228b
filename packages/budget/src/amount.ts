import { type Check, checkOptions, is } from '@evenkeel/core';

/** Something to spend or hold. */
export interface Amount {
  /** A count of calls. */
  calls?: number;
  /** Input and output together. */
  tokens?: number;
  /** US dollars. */
  usd?: number;
}

/** An amount as a ledger counts it: whole numbers, with money in billionths of a dollar. */
export interface Tally {
  calls: number;
  tokens: number;
  nanoUsd: number;
}

export type Unit = keyof Tally;
export const UNITS: readonly Unit[] = ['calls', 'tokens', 'nanoUsd'];
export const NAME_OF = { calls: 'calls', tokens: 'tokens', nanoUsd: 'usd' } as const;
export const NOTHING: Readonly<Tally> = { calls: 0, tokens: 0, nanoUsd: 0 };

const NANO = 1e9;
// Billionths of a dollar stay exact in a double up to a little over this.
const MOST_USD = 9_000_000;

const upTo = (most: number): Check =>
  is.check(`a number from 0 to ${most}`, (value) => typeof value === 'number' && value >= 0 && value <= most);
export const isCount: Check = upTo(Number.MAX_SAFE_INTEGER);
export const isUsd: Check = upTo(MOST_USD);
export const AMOUNT_RULES: Record<keyof Amount, Check> = { calls: isCount, tokens: isCount, usd: isUsd };

/** A cost above zero never rounds to nothing. */
export const toNanoUsd = (usd: number): number => (usd > 0 ? Math.max(1, Math.round(usd * NANO)) : 0);

/** What `amount` leaves out is taken from `otherwise`. */
export function toTally({ calls, tokens, usd }: Amount, otherwise: Tally = NOTHING): Tally {
  return {
    calls: Math.ceil(calls ?? otherwise.calls),
    tokens: Math.ceil(tokens ?? otherwise.tokens),
    nanoUsd: usd === undefined ? otherwise.nanoUsd : toNanoUsd(usd),
  };
}

/** `toTally` for an amount that came from a user. */
export function checkedTally(owner: string, amount: Amount, otherwise?: Tally): Tally {
  checkOptions(owner, amount, AMOUNT_RULES);
  return toTally(amount, otherwise);
}

export function toAmount({ calls, tokens, nanoUsd }: Tally): Required<Amount> {
  return { calls, tokens, usd: nanoUsd / NANO };
}

/** A count of one unit, as users write it. */
export const shown = (unit: Unit, count: number): number => (unit === 'nanoUsd' ? count / NANO : count);

export function add(a: Tally, b: Tally, times = 1): Tally {
  return {
    calls: a.calls + b.calls * times,
    tokens: a.tokens + b.tokens * times,
    nanoUsd: a.nanoUsd + b.nanoUsd * times,
  };
}

export function notBelowZero({ calls, tokens, nanoUsd }: Tally): Tally {
  return { calls: Math.max(0, calls), tokens: Math.max(0, tokens), nanoUsd: Math.max(0, nanoUsd) };
}
