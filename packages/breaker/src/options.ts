import { type Check, type Clock, checkOptions, is, type Listener, systemClock } from '@evenkeel/core';
import type { Rule } from '@evenkeel/errors';
import type { BreakerEvent } from './events.ts';

export interface FailureRate {
  /** Opens when more than this share of the window has failed. Between 0 and 1. */
  above: number;
  /** How many of the latest calls are looked at. Default: 20. */
  window?: number;
  /** It stays closed until it has seen this many. Default: half the window. */
  minCalls?: number;
}

export interface BreakerOptions {
  /** How many failures in a row open the breaker. Default: 5. */
  threshold?: number;
  /** Opens the breaker when a share of recent calls has failed. It replaces `threshold`. */
  failureRate?: FailureRate;
  /**
   * How long it stays open before a probe. A rate limit's Retry-After replaces this time, and another failure's extends
   * it, up to an hour. Default: 60,000.
   */
  cooldownMs?: number;
  /**
   * How long a probe may run before the next call replaces it. Each replacement gets twice as long. Default:
   * `cooldownMs`, and at least 100.
   */
  probeTimeoutMs?: number;
  /** Names the tool or model in refusals and events. */
  component?: string;
  /** Your own rules for classifying what the function throws. */
  rules?: readonly Rule[];
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Gets the `breaker.*` events. */
  onEvent?: Listener<BreakerEvent>;
}

/**
 * Settings for common tools: `createBreaker(breakerPresets.search)`. `search` opens after 3 failures, for 30 seconds,
 * and `fileRead` after 2, for 120 seconds.
 */
export const breakerPresets = Object.freeze({
  search: Object.freeze({ threshold: 3, cooldownMs: 30_000 }),
  fileRead: Object.freeze({ threshold: 2, cooldownMs: 120_000 }),
});

export interface BreakerSettings extends BreakerOptions {
  threshold: number;
  failureRate?: Required<FailureRate>;
  cooldownMs: number;
  probeTimeoutMs: number;
  clock: Clock;
}

const LARGEST_WINDOW = 10_000;
const SHORTEST_PROBE_MS = 100;

export const SETTING_CHECKS = {
  threshold: is.integer(1),
  failureRate: { ...is.object, inside: checkFailureRate },
  cooldownMs: is.check('a finite number, 0 or more', (value) => Number.isFinite(value) && (value as number) >= 0),
  probeTimeoutMs: is.check('a finite number above 0', (value) => Number.isFinite(value) && (value as number) > 0),
};

const CHECKS = {
  ...SETTING_CHECKS,
  component: is.text,
  rules: is.array,
  clock: is.clock,
  onEvent: is.fn,
};

/** Checks the options and fills in the defaults. */
export function toSettings(owner: string, options: BreakerOptions): BreakerSettings {
  checkOptions(owner, options, CHECKS);
  const { threshold = 5, cooldownMs = 60_000, clock = systemClock } = options;
  const { probeTimeoutMs = Math.max(cooldownMs, SHORTEST_PROBE_MS) } = options;
  const failureRate = options.failureRate && toFailureRate(options.failureRate);
  return { ...options, threshold, failureRate, cooldownMs, probeTimeoutMs, clock };
}

function toFailureRate({ above, window = 20, minCalls = Math.ceil(window / 2) }: FailureRate): Required<FailureRate> {
  return { above, window, minCalls };
}

function checkFailureRate(owner: string, rate: FailureRate): void {
  const upTo = (most: number): Check =>
    is.check(`a whole number from 1 to ${most}`, (value) => is.integer(1).accepts(value) && (value as number) <= most);
  checkOptions(owner, rate, {
    above: is.required(is.check('between 0 and 1', (value) => is.positive.accepts(value) && (value as number) < 1)),
    window: upTo(LARGEST_WINDOW),
    minCalls: upTo(toFailureRate(rate).window),
  });
}
