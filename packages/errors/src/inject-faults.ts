import {
  type Check,
  type Clock,
  checkOptions,
  checkValue,
  type EventEnvelope,
  emit,
  is,
  isStream,
  type Listener,
  systemClock,
  tapStream,
} from '@evenkeel/core';
import { isSeed, type Seed, seededRandom } from './seeded-random.ts';

/** Only `after_effect` and `stream_cut` run the wrapped function. */
export type Fault =
  | 'rate_limit'
  | 'server'
  | 'overloaded'
  | 'refused'
  | 'reset'
  | 'hang'
  | 'after_effect'
  | 'stream_cut'
  | 'auth'
  | 'quota';

/** `call` counts the wrapper's calls from 1. */
export type FaultEvent = EventEnvelope<'fault.injected'> & { fault: Fault; call: number };

export interface FaultOptions {
  /** What happens to the first calls, in order. */
  script?: readonly (Fault | 'ok')[];
  /** The share of the other calls that fail. Default: 0.2, or 0 with a `script`. */
  rate?: number;
  /** What `rate` draws from. Name one twice to make it twice as likely. Default: all but `hang`, `auth` and `quota`. */
  faults?: readonly Fault[];
  /** The seed for choosing which calls fail. Default: 1. */
  seed?: Seed;
  /** The Retry-After of a `rate_limit`, rounded up to whole seconds as in HTTP. Default: 1,000. */
  retryAfterMs?: number;
  /** How many chunks a `stream_cut` lets through. Default: 1. */
  cutAfterChunks?: number;
  /** Stamps the events. Default: the system's. */
  clock?: Clock;
  /** Gets an event for each injected fault. */
  onEvent?: Listener<FaultEvent>;
}

interface Call {
  run(): unknown;
  args: unknown[];
  retryAfterMs: number;
  cutAfterChunks: number;
}

// Shaped as HTTP clients and Node throw them, so that the classifier is tested too.
const httpError = (status: number, text: string, headers: Record<string, string> = {}): Error =>
  Object.assign(new Error(`${status} ${text}`), { status, headers: new Headers(headers) });
const socketError = (syscall: string, code: string): Error =>
  Object.assign(new Error(`${syscall} ${code}`), { syscall, code });
const reset = (): Error => socketError('read', 'ECONNRESET');

const FAULTS: Record<Fault, (call: Call) => Promise<unknown>> = {
  rate_limit: ({ retryAfterMs }) =>
    Promise.reject(httpError(429, 'Too Many Requests', { 'retry-after': String(Math.ceil(retryAfterMs / 1000)) })),
  server: () => Promise.reject(httpError(500, 'Internal Server Error')),
  overloaded: () => Promise.reject(httpError(503, 'Service Unavailable')),
  refused: () => Promise.reject(socketError('connect', 'ECONNREFUSED')),
  reset: () => Promise.reject(reset()),
  hang,
  async after_effect({ run }: Call): Promise<never> {
    const lost = await run();
    if (isStream(lost)) await lost[Symbol.asyncIterator]().return?.();
    throw reset();
  },
  stream_cut: cutStream,
  auth: () => Promise.reject(httpError(401, 'Unauthorized')),
  quota: () => Promise.reject(httpError(402, 'Payment Required')),
};

// Those that pass by themselves. A hang needs a timeout, and the other two need a person.
const USUAL: readonly Fault[] = [
  'rate_limit',
  'server',
  'overloaded',
  'refused',
  'reset',
  'after_effect',
  'stream_cut',
];

/** Ends only when the `signal` of one of the call's arguments aborts. */
function hang({ args }: Call): Promise<never> {
  const signals = args.map((arg) => (arg as { signal?: unknown } | null | undefined)?.signal ?? arg);
  const signal = signals.find((one) => one instanceof AbortSignal);
  return new Promise((_, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
  });
}

/** A shorter stream fails in place of its end, and any other result is lost on its way back. */
async function cutStream({ run, cutAfterChunks }: Call): Promise<unknown> {
  const result = await run();
  if (!isStream(result)) throw reset();
  let passed = 0;
  return tapStream(result, {
    onChunk(): void {
      if (passed++ >= cutAfterChunks) throw reset();
    },
    onEnd({ how }): void {
      if (how === 'done') throw reset();
    },
  });
}

const listOf = (names: string[], least: number): Check =>
  is.check(
    `a list drawn from ${names.join(', ')}`,
    (value) => Array.isArray(value) && value.length >= least && value.every((one) => names.includes(one)),
  );

/**
 * Wraps any function so that some of its calls fail as real services do. The same seed gives the same faults.
 *
 * @example const flakySearch = injectFaults(search, { seed: 7, rate: 0.3 })
 */
export function injectFaults<Args extends unknown[], Value>(
  fn: (...args: Args) => Value,
  options: FaultOptions = {},
): (...args: Args) => Promise<Awaited<Value>> {
  checkValue('injectFaults', 'fn', fn, is.fn);
  checkOptions('injectFaults', options, {
    script: listOf(['ok', ...Object.keys(FAULTS)], 0),
    rate: is.check('a number from 0 to 1', (value) => is.nonNegative.accepts(value) && (value as number) <= 1),
    faults: listOf(Object.keys(FAULTS), 1),
    seed: isSeed,
    retryAfterMs: is.nonNegative,
    cutAfterChunks: is.integer(0),
    clock: is.clock,
    onEvent: is.fn,
  });
  const { script, rate = script ? 0 : 0.2, faults = USUAL, seed = 1, clock = systemClock, onEvent } = options;
  const { retryAfterMs = 1_000, cutAfterChunks = 1 } = options;
  const random = seededRandom(seed);
  const draw = (): Fault | 'ok' => faults[Math.floor((random() / rate) * faults.length)] ?? 'ok';
  let calls = 0;

  return async function (this: unknown, ...args: Args): Promise<Awaited<Value>> {
    const fault = script?.[calls] ?? draw();
    calls++;
    const run = (): Value => fn.apply(this, args);
    if (fault === 'ok') return await run();
    emit<FaultEvent>(onEvent, clock, { type: 'fault.injected', fault, call: calls });
    return (await FAULTS[fault]({ run, args, retryAfterMs, cutAfterChunks })) as Awaited<Value>;
  };
}
