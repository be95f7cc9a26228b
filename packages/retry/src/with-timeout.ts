import {
  type AttemptContext,
  type Clock,
  checkOptions,
  checkValue,
  is,
  LazyContext,
  type Rule,
  runTimed,
  systemClock,
} from '@evenkeel/core';
import { classify } from '@evenkeel/errors';

export interface TimeoutOptions {
  /** How long to wait for the result, or for a stream's first chunk. `Infinity` sets no timer. */
  timeoutMs: number;
  /** Cancels the call, and a stream that it returned. */
  signal?: AbortSignal;
  /** Your own rules for classifying what the function throws. */
  rules?: readonly Rule[];
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
}

const CHECKS = { timeoutMs: is.required(is.positive), signal: is.signal, rules: is.array, clock: is.clock };

/** Runs `fn` once. A timeout or an abort frees the caller even if `fn` ignores its signal. Rejects classified. */
export function withTimeout<Value>(
  fn: (context: Pick<AttemptContext, 'signal'>) => Value,
  options: TimeoutOptions,
): Promise<Awaited<Value>> {
  checkValue('withTimeout', 'fn', fn, is.fn);
  checkOptions('withTimeout', options, CHECKS);
  const { timeoutMs, signal, rules, clock = systemClock } = options;
  return runTimed(
    (getSignal) => fn(new LazyContext(1, getSignal)),
    { timeoutMs, clock, classify: (thrown) => classify(thrown, { rules, clock }) },
    signal,
  );
}
