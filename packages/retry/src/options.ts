import {
  type AgentError,
  type Clock,
  checkOptions,
  is,
  type Listener,
  systemClock,
  type TimedSettings,
} from '@evenkeel/core';
import { classify, type Rule } from '@evenkeel/errors';
import type { RetryAllowance } from './allowance.ts';
import type { RetryEvent } from './events.ts';

/** What can differ between calls that share one `createRetry`. */
export interface RetryCallOptions {
  /** Cancels the attempt or the wait that is under way. The call rejects as `cancelled`, whatever aborted it. */
  signal?: AbortSignal;
  /** Each retry is taken from it, and each success credits it. Default: none. */
  allowance?: RetryAllowance;
  /** Return false, or throw, to refuse the retry of a retryable error. It cannot force a retry. */
  retryIf?: (error: AgentError) => boolean;
  /** Gets a `retry.*` event as each attempt ends. */
  onEvent?: Listener<RetryEvent>;
}

export interface RetryOptions extends RetryCallOptions {
  /** The most attempts to make, including the first. Default: 3. */
  maxAttempts?: number;
  /**
   * The wait before the first retry. It doubles for each retry up to `maxDelayMs`, and is then multiplied by a random
   * 0.5 to 1.5. Default: 800.
   */
  baseDelayMs?: number;
  /** The longest wait between attempts, before jitter. Default: 8,000. */
  maxDelayMs?: number;
  /**
   * The longest wait that a server may ask for. Up to this, the call waits as asked, plus up to a tenth. Above it, the
   * call fails at once, with `retryAfterMs` on the error. Default: 60,000.
   */
  maxRetryAfterMs?: number;
  /**
   * How long each attempt may take to its result, or to a stream's first chunk. It frees the caller even if the
   * function ignores its signal. Default: no limit.
   */
  timeoutMs?: number;
  /** Names the tool or model in events. */
  component?: string;
  /** Your own rules for classifying what the function throws. */
  rules?: readonly Rule[];
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Returns a number from 0 up to 1, for the jitter of retries. Default: `Math.random`. */
  random?: () => number;
}

const delay = is.check('a finite number, 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0);

export const CALL_CHECKS = {
  signal: is.signal,
  allowance: is.having('an allowance from createRetryAllowance()', 'take', 'refund', 'credit'),
  retryIf: is.fn,
  onEvent: is.fn,
};

export const SETTING_CHECKS = {
  maxAttempts: is.integer(1),
  baseDelayMs: delay,
  maxDelayMs: is.nonNegative,
  maxRetryAfterMs: is.nonNegative,
  retryIf: is.fn,
};

const CHECKS = {
  ...SETTING_CHECKS,
  timeoutMs: is.positive,
  component: is.text,
  rules: is.array,
  clock: is.clock,
  random: is.fn,
  ...CALL_CHECKS,
};

export interface RetryPolicy extends TimedSettings {
  maxAttempts: number;
  baseDelayMs: number;
  maxDelayMs: number;
  maxRetryAfterMs: number;
  component: string | undefined;
  random: () => number;
  /** A layer above waits for the dependency when the retries run out. */
  heals?: boolean;
  /** An `unknown` failure that comes back the same is taken for a refusal, which the model can answer. */
  stopsOnRepeat?: boolean;
}

/** Checks the options and fills in the defaults. */
export function toPolicy(owner: string, options: RetryOptions): RetryPolicy {
  checkOptions(owner, options, CHECKS);
  const { rules, clock = systemClock } = options;
  return {
    maxAttempts: options.maxAttempts ?? 3,
    baseDelayMs: options.baseDelayMs ?? 800,
    maxDelayMs: options.maxDelayMs ?? 8_000,
    maxRetryAfterMs: options.maxRetryAfterMs ?? 60_000,
    timeoutMs: options.timeoutMs,
    component: options.component,
    classify: (thrown) => classify(thrown, { rules, clock }),
    clock,
    random: options.random ?? Math.random,
  };
}
