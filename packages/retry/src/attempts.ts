import { type AgentError, cancellation, emit, runTimed, sleep } from '@evenkeel/core';
import { toLogRecord } from '@evenkeel/errors';
import pRetry, { type RetryContext } from 'p-retry';
import { backoffMs } from './backoff.ts';
import type { AttemptEnding, GiveUpReason, RetryEvent } from './events.ts';
import type { RetryCallOptions, RetryPolicy } from './options.ts';

/** Calls `fn` until it succeeds or another attempt cannot help. */
export function runAttempts<Value>(
  fn: (attempt: number, getSignal: () => AbortSignal) => Value,
  policy: RetryPolicy,
  call: RetryCallOptions,
): Promise<Awaited<Value>> {
  const { clock, maxAttempts, component } = policy;
  const { signal, allowance, onEvent } = call;
  if (signal?.aborted) return Promise.reject(cancellation(signal));
  let attempt = 0;
  let startedAt = 0;
  let previous: AgentError | undefined;

  const report = (ending: AttemptEnding): void => {
    const context = { ...(component && { component }), attempt, maxAttempts, durationMs: clock.now() - startedAt };
    emit<RetryEvent>(onEvent, clock, { ...ending, ...context });
  };

  const run = (attemptNumber: number): Promise<Awaited<Value>> => {
    attempt = attemptNumber;
    if (onEvent) startedAt = clock.now();
    return runTimed((getSignal) => fn(attemptNumber, getSignal), policy, signal);
  };

  const onFailedAttempt = async (failure: RetryContext): Promise<void> => {
    const error = failure.error as AgentError;
    const why = whyGiveUp(error, previous, failure.retriesLeft, policy, call);
    previous = error;
    if (why) {
      if (onEvent)
        report({ type: 'retry.gave_up', error: toLogRecord(error), why, ...(policy.heals && { heal: true }) });
      throw why === 'cancelled' && signal?.aborted ? cancellation(signal) : error;
    }
    const delayMs = backoffMs(attempt, error.retryAfterMs, policy);
    if (onEvent) report({ type: 'retry.scheduled', error: toLogRecord(error), delayMs });
    try {
      await sleep(delayMs, clock, signal);
    } catch (cancelled) {
      allowance?.refund();
      throw cancelled;
    }
  };

  const succeeded = (value: Awaited<Value>): Awaited<Value> => {
    allowance?.credit();
    if (onEvent) report({ type: 'retry.succeeded' });
    return value;
  };

  // Most calls succeed at once, so p-retry takes over only from the first failure.
  // The wait is ours, since p-retry's cannot follow a Retry-After or another clock.
  // So is the signal, since p-retry discards a success that arrives after an abort.
  const retryAfter = (first: unknown): Promise<Awaited<Value>> =>
    pRetry((attemptNumber) => (attemptNumber === 1 ? Promise.reject(first) : run(attemptNumber)), {
      retries: maxAttempts - 1,
      minTimeout: 0,
      onFailedAttempt,
    }).then(succeeded);
  return run(1).then(succeeded, retryAfter);
}

/** Undefined when there is to be a retry, which has then been taken from the allowance. */
function whyGiveUp(
  error: AgentError,
  previous: AgentError | undefined,
  retriesLeft: number,
  { maxRetryAfterMs, stopsOnRepeat }: RetryPolicy,
  { signal, retryIf, allowance }: RetryCallOptions,
): GiveUpReason | undefined {
  if (error.kind === 'cancelled') return 'cancelled';
  if (!error.retryable) return 'not_retryable';
  if (retryIf && !approves(retryIf, error)) return 'vetoed';
  if (retriesLeft === 0) return 'max_attempts';
  if (stopsOnRepeat && repeats(error, previous)) return 'same_failure';
  if ((error.retryAfterMs ?? 0) > maxRetryAfterMs) return 'wait_too_long';
  if (signal?.aborted) return 'cancelled';
  if (allowance && !allowance.take()) return 'allowance_spent';
  return undefined;
}

/** A `TransientError` was thrown as one, or says by itself that it may pass. */
function repeats({ reason, name, message }: AgentError, previous: AgentError | undefined): boolean {
  return reason === 'unknown' && name === 'AgentError' && message === previous?.message;
}

function approves(retryIf: (error: AgentError) => boolean, error: AgentError): boolean {
  try {
    return retryIf(error);
  } catch {
    // It may be all that guards a write, so a broken one refuses. The caller still gets the real error.
    return false;
  }
}
