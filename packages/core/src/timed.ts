import { AgentError, isAgentError } from './agent-error.ts';
import { type Clock, cancellation } from './clock.ts';
import { onAbort } from './on-abort.ts';
import { isStream, type Stream } from './stream.ts';
import { firstChunk } from './stream-first-chunk.ts';
import { type StreamEnd, tapStream } from './stream-tap.ts';

// Not cockatiel's timeout, which uses real timers, cuts a stream that has started and reports an abort as a timeout.

export interface TimedSettings {
  /** Undefined sets no limit. */
  timeoutMs: number | undefined;
  /** Runs the timer. */
  clock: Clock;
  /** Turns what the function throws into the error that the caller gets. */
  classify(thrown: unknown): AgentError;
}

/** Runs `fn` once, until it settles, its stream starts, its time is up or the caller aborts. Rejects classified. */
export function runTimed<Value>(
  fn: (getSignal: () => AbortSignal) => Value,
  { timeoutMs, clock, classify }: TimedSettings,
  signal: AbortSignal | undefined,
): Promise<Awaited<Value>> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(cancellation(signal));

    // Made on first use: a controller costs more than all the rest of a call.
    let controller: AbortController | undefined;
    let interruption: AgentError | undefined;
    const ownSignal = (): AbortSignal => {
      controller ??= new AbortController();
      if (interruption) controller.abort(interruption);
      return controller.signal;
    };

    const classified = (thrown: unknown): AgentError =>
      signal?.aborted && !isAgentError(thrown) ? cancellation(signal) : classify(thrown);

    const fail = (thrown: unknown): void => {
      cancelTimer?.();
      unwatch?.();
      reject(interruption ?? classified(thrown));
    };

    const interrupt = (error: AgentError): void => {
      interruption ??= error;
      fail(error);
      controller?.abort(error);
    };

    const startStream = async (stream: Stream): Promise<void> => {
      let started = false;
      const onEnd = (end: StreamEnd): void => {
        unwatch?.();
        if (end.how !== 'failed') return;
        const error = interruption ?? classified(end.error);
        throw started ? afterEffect(error) : error;
      };
      const result = await firstChunk(tapStream(stream, { signal: ownSignal(), onEnd }));
      started = true;
      cancelTimer?.();
      resolve(result as Awaited<Value>);
    };

    const succeed = (value: Awaited<Value>): void => {
      if (isStream(value)) return void startStream(value).catch(fail);
      cancelTimer?.();
      unwatch?.();
      resolve(value);
    };

    const cancelTimer =
      timeoutMs === undefined || timeoutMs === Infinity
        ? undefined
        : clock.setTimer(() => interrupt(timedOut(timeoutMs)), timeoutMs);

    const unwatch =
      signal &&
      onAbort(signal, () => {
        // Work that watches our signal may answer an abort with half a result, so it is cut off now. Other work gets
        // this turn of the event loop, so that a result that has already arrived is not thrown away.
        if (controller) interrupt(cancellation(signal));
        else setImmediate(interrupt, cancellation(signal));
      });

    try {
      Promise.resolve(fn(signal && timeoutMs === undefined ? () => signal : ownSignal)).then(succeed, fail);
    } catch (thrown) {
      fail(thrown);
    }
  });
}

function timedOut(timeoutMs: number): AgentError {
  return new AgentError(`The call timed out after ${timeoutMs} ms.`, { reason: 'timeout' });
}

/** Once a chunk has arrived the call has had an effect, whatever its error says. */
function afterEffect(error: AgentError): AgentError {
  // A budget's refusal is about a later call, and names its account in fields that a copy would lose.
  if (!error.noEffect || error.reason === 'budget') return error;
  const { reason, retryable, retryAfterMs, status, suggestion, cause = error } = error;
  return new AgentError(error.message, { reason, retryable, retryAfterMs, status, suggestion, cause, noEffect: false });
}
