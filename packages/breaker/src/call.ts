import { type AgentError, firstChunk, isAgentError, isStream } from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import type { BreakerCallOptions } from './breaker.ts';
import type { BreakerSettings } from './options.ts';

/** Under `heal`, rate limits count against nothing, and a call that has waited is let through. */
export interface BreakerCall extends BreakerCallOptions {
  heal?: 'on' | 'probe';
  /** True for a transient failure that is the tool saying no. Asked once for each failure. */
  isRefusal?(error: AgentError): boolean;
}

/** A classified error, and the call that met it. */
export interface Failure {
  error: AgentError;
  call: BreakerCall;
}

/** What a call's end means to its breaker. */
export interface Ends {
  succeeded(): void;
  failed(failure: Failure): void;
}

/** Runs `fn` to its result or a stream's first chunk, as a stream proves nothing sooner. Rejects classified. */
export async function runCall<Value>(
  fn: () => Value,
  call: BreakerCall,
  settings: BreakerSettings,
  ends: Ends,
): Promise<Awaited<Value>> {
  let value: Awaited<Value>;
  try {
    value = await fn();
    if (isStream(value)) value = await firstChunk(value);
  } catch (thrown) {
    const error = errorOf(thrown, call.signal, settings);
    ends.failed({ error, call });
    throw error;
  }
  ends.succeeded();
  return value;
}

function errorOf(thrown: unknown, signal: AbortSignal | undefined, { rules, clock }: BreakerSettings): AgentError {
  // A timeout around the breaker reaches it as an abort, and is no cancellation.
  if (isAgentError(signal?.reason) && signal.reason.reason === 'timeout') return signal.reason;
  return isAgentError(thrown) ? thrown : classify(thrown, { signal, rules, clock });
}
