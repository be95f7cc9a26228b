import {
  type AgentError,
  type Clock,
  checkOptions,
  checkValue,
  is,
  isStream,
  openStream,
  read,
  type Stream,
  systemClock,
  tapStream,
} from '@evenkeel/core';
import { readAhead } from './read-ahead.ts';
import { StreamWatch } from './stream-watch.ts';

type Step = IteratorResult<unknown>;

export interface Checking {
  clock: Clock;
  /** How long to hold back tool calls while nothing else has been shown, so that a bad one can be asked for again. */
  holdCallsMs: number;
  /** The stream has gone to a reader, and not to a layer that reads it whole. */
  isLive: boolean;
  onEnd?(error?: AgentError): void;
}

const FINISHED: Step = { done: true, value: undefined };

/** Shows each chunk to `watch`, and resolves once there is content. Read the result in place of `stream`. */
export async function watchStream<Given extends Stream>(
  stream: Given,
  watch: StreamWatch,
  checking: Checking,
): Promise<Given> {
  const { clock, holdCallsMs, isLive, onEnd } = checking;
  const { source, resume } = openStream(stream);
  let phase: 'opening' | 'open' | 'over' = 'opening';
  const end = (error?: AgentError): void => {
    if (phase !== 'over') onEnd?.(error);
    phase = 'over';
    watch.rest();
  };

  async function pull(): Promise<Step> {
    watch.wait();
    const step = await source.next();
    if (!step.done) watch.add(step.value);
    if (watch.interruption) throw watch.interruption;
    if (!step.done) return step;
    // A provider's stream ends cleanly when its reader aborts it.
    const failure =
      phase === 'over' || read(stream, 'controller', 'signal', 'aborted')
        ? undefined
        : watch.failure('controller' in stream);
    if (failure) throw failure;
    end();
    return step;
  }

  function failed(thrown: unknown): Step {
    const isCancelled = !watch.interruption && read(thrown, 'kind') === 'cancelled';
    if (watch.isEnded && !isCancelled && watch.fault !== 'repetition' && !watch.failure()) {
      end();
      // The reply is whole, and an aborted controller would tell the layers above that it is not.
      if ('controller' in stream) Object.assign(stream, { controller: new AbortController() });
      return FINISHED;
    }
    const error = watch.fail(thrown, isLive && phase === 'open');
    end(error);
    throw error;
  }

  const watched = resume({
    next: async () => (phase === 'over' ? FINISHED : pull().catch(failed)),
    async return(value?: unknown): Promise<Step> {
      end();
      return source.return?.(value) ?? { done: true, value };
    },
    throw:
      source.throw && ((error?: unknown) => (source.throw as NonNullable<typeof source.throw>)(error).catch(failed)),
  });
  let callsUntil: number | undefined;
  const isEnough = (): boolean | number => {
    if (watch.shown !== 'calls' || holdCallsMs === 0) return watch.shown !== 'nothing';
    callsUntil ??= clock.now() + holdCallsMs;
    return clock.now() >= callsUntil || callsUntil;
  };
  const opened = await readAhead(watched, { isEnough, rejects: () => !watch.hasActed, clock });
  if (phase === 'opening') phase = 'open';
  return opened;
}

export interface CheckStreamOptions {
  /** How long the stream may be silent before it fails. Default: no limit. */
  stallMs?: number;
  /** Fail a reply that repeats itself without end. Default: false. */
  cutRepetition?: boolean;
  /**
   * The request that the stream answers. It shows whether the provider may run tools, and whether repetition was asked
   * for.
   */
  request?: unknown;
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
}

const CHECKS = { stallMs: is.positive, cutRepetition: is.boolean, request: is.anything, clock: is.clock };

/**
 * Makes a model's stream fail if it stalls, or ends before its reply is complete. It resolves at the first content, so
 * a failure before that can be retried. Read the result in place of `stream`: it has the same type and every chunk.
 *
 * @example const stream = await retry(async () => checkStream(await openai.chat.completions.create(request)));
 */
export async function checkStream<Given extends Stream>(
  stream: Given,
  options: CheckStreamOptions = {},
): Promise<Given> {
  checkValue('checkStream', 'stream', stream, is.check('an async iterable', isStream));
  checkOptions('checkStream', options, CHECKS);
  const { stallMs, cutRepetition, request, clock = systemClock } = options;
  const controller = new AbortController();
  const repetition = cutRepetition ? 'cut' : 'ignore';
  const watch = new StreamWatch({ request, clock, stallMs, timeoutMs: Infinity, repetition, controller });
  // An SDK's stream closes its connection only through its controller while a read is under way.
  const own = read(stream, 'controller');
  if (own instanceof AbortController) controller.signal.addEventListener('abort', () => own.abort());
  const abortable = tapStream(stream, { signal: controller.signal, onEnd() {} });
  return watchStream(abortable, watch, { clock, holdCallsMs: 0, isLive: true });
}
