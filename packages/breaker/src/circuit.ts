import { CircuitState, ConsecutiveBreaker, CountBreaker } from 'cockatiel';
import type { BreakerSettings } from './options.ts';

/**
 * One spell of service, from closing to opening, counted by cockatiel. A circuit is never used again once it opens:
 * calls still running report to it and cannot touch its successor, and the cooldown runs on our clock.
 */
export interface Circuit {
  succeeded(): void;
  /** Counts a failure. True if that is one too many. */
  failed(): boolean;
  /** Failures in a row so far. Always 0 in failure-rate mode. */
  readonly failures: number;
}

export function createCircuit({ threshold, failureRate }: BreakerSettings, failures: number): Circuit {
  const inARow = new ConsecutiveBreaker(threshold);
  inARow.state = failureRate ? 0 : failures;
  const counter = failureRate
    ? new CountBreaker({
        threshold: failureRate.above,
        size: failureRate.window,
        minimumNumberOfCalls: failureRate.minCalls,
      })
    : inARow;
  return {
    succeeded: () => counter.success(CircuitState.Closed),
    failed: () => counter.failure(CircuitState.Closed),
    get failures(): number {
      return inARow.state;
    },
  };
}
