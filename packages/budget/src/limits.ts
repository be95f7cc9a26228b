import { type Check, checkOptions, is } from '@evenkeel/core';
import { AMOUNT_RULES, type Amount, isUsd, NAME_OF, shown, type Tally, toNanoUsd, UNITS, type Unit } from './amount.ts';
import { PERIODS, type Period } from './period.ts';

/** Each limit covers a budget and all that are below it. One that is left out does not apply. */
export interface BudgetLimits {
  /** The most model and tool calls to make. */
  calls?: number;
  /** The most tokens to use, counting input, output, cached and reasoning tokens. */
  tokens?: number;
  /** The most US dollars to spend, by the price of each model and the `cost` of each tool. */
  usd?: number;
  /** The most wall-clock time to use. Time while the run is stopped, or the budget is closed, does not count. */
  timeMs?: number;
  /** The most levels of sub-agents, or child budgets, below this one. */
  depth?: number;
  /** The most sub-agents, or child budgets, that this budget or any one below it may ever open. */
  fanOut?: number;
  /** `calls`, `tokens` and `usd` start again each day, week or month, in UTC. A week starts on Monday. */
  period?: Period;
  /** The share of a limit at which `budget.warning` is sent. Setting it also makes that an alert. Default: 0.8. */
  warnAt?: number;
  /**
   * An amount to set aside for one last call: `wrapUp`, or a `final` reservation. That call may start after `timeMs`.
   * `true` sets aside one call, and twice the tokens and dollars of the latest model call, or a tenth of those limits
   * if that is more.
   */
  keepBack?: boolean | Amount;
}

export const DEFAULT_WARN_AT = 0.8;
const KEPT_BACK_SHARE = 0.1;
// The last call reads the conversation so far, and whatever the tools have added since the call before it.
const KEPT_BACK_CALLS = 2;

export const LIMIT_RULES: Record<keyof BudgetLimits, Check> = {
  calls: is.integer(0),
  tokens: is.integer(0),
  usd: is.either(isUsd, is.oneOf(Infinity)),
  timeMs: is.nonNegative,
  depth: is.integer(0),
  fanOut: is.integer(0),
  period: is.oneOf(...PERIODS),
  warnAt: is.check('a number above 0, up to 1', (value) => typeof value === 'number' && value > 0 && value <= 1),
  keepBack: { ...is.either(is.boolean, is.object), fields: AMOUNT_RULES },
};

/** Throws a TypeError that names the wrong limit. Returns a copy that JSON can carry, so without infinite limits. */
export function checkLimits(owner: string, limits: BudgetLimits): BudgetLimits {
  checkOptions(owner, limits, LIMIT_RULES);
  return Object.fromEntries(Object.entries(limits).filter(([, value]) => value !== undefined && value !== Infinity));
}

function countOf(amount: Amount, unit: Unit): number | undefined {
  if (unit !== 'nanoUsd') return unit === 'calls' ? amount.calls : amount.tokens;
  return amount.usd === undefined ? undefined : toNanoUsd(amount.usd);
}

export const limitOf = (limits: BudgetLimits, unit: Unit): number => countOf(limits, unit) ?? Infinity;

/** `modelCall` is how much of the unit a model call takes at present. */
export function keptBack(limits: BudgetLimits, unit: Unit, modelCall: number): number {
  const { keepBack } = limits;
  const limit = limitOf(limits, unit);
  if (!keepBack || limit === Infinity) return 0;
  if (keepBack !== true) return countOf(keepBack, unit) ?? 0;
  if (unit === 'calls') return 1;
  // It leaves room for one ordinary call, or there would be nothing to sum up.
  return Math.max(Math.floor(limit * KEPT_BACK_SHARE), Math.min(KEPT_BACK_CALLS * modelCall, limit - modelCall));
}

/** A unit that has no limit stays without one. */
export function raised(limits: BudgetLimits, by: Tally): BudgetLimits {
  const limited = UNITS.filter((unit) => limitOf(limits, unit) < Infinity);
  const higher = limited.map((unit) => [NAME_OF[unit], shown(unit, limitOf(limits, unit) + by[unit])]);
  return checkLimits('topUp', { ...limits, ...Object.fromEntries(higher) });
}
