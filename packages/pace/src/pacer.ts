import {
  type AgentError,
  type Clock,
  checkOptions,
  checkValue,
  emit,
  is,
  type Listener,
  type Rule,
  runTimed,
  systemClock,
} from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import type { Caller, PaceEvent } from './events.ts';
import { Group } from './group.ts';
import { Health } from './health.ts';
import { DEFAULT_MAX_QUEUED, DEFAULT_WAIT_MS, PACE_CHECKS, type PaceSettings, WAIT_CHECKS } from './options.ts';
import { OutageLine } from './outage.ts';
import { sendPaced } from './send-paced.ts';
import { waitForReturn } from './wait-for-return.ts';

export interface PacerOptions extends Omit<PaceSettings, 'group'> {
  /** How long a call waits for a service that is down, or that refuses every call. Default: 10 minutes. */
  waitMs?: number;
  /** Names the dependency in errors and events. */
  component?: string;
  /** Your own rules for classifying what the function throws. */
  rules?: readonly Rule[];
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
  /** Gets the `pace.*` events. */
  onEvent?: Listener<PaceEvent>;
}

export interface PacerCallOptions {
  /** Cancels the call, wherever it is. */
  signal?: AbortSignal;
  /** Calls of different lanes take turns. Give each user or task its own. */
  lane?: string;
  /** What the call will use, for the limits that count tokens. Default: 0. */
  tokens?: number;
  /** False for a write. It is then sent again only after a failure that shows that nothing happened. Default: true. */
  repeatable?: boolean;
}

/** Runs `fn` when its turn comes, and again until the dependency serves it. Rejects with the classified error. */
export interface Pacer {
  <Value>(fn: () => Value, options?: PacerCallOptions): Promise<Awaited<Value>>;
  /** True while no call is under way, queued or waiting. */
  readonly isIdle: boolean;
}

const { group: _group, ...LIMIT_CHECKS } = PACE_CHECKS;
export const PACER_CHECKS = {
  ...LIMIT_CHECKS,
  ...WAIT_CHECKS,
  component: is.text,
  rules: is.array,
  clock: is.clock,
  onEvent: is.fn,
};
const CALL_CHECKS = { signal: is.signal, lane: is.string, tokens: is.nonNegative, repeatable: is.boolean };
const UNREAD_MS = 600_000;

/**
 * Paces the calls to one dependency, and waits out its outages.
 *
 * @example
 * const paced = createPacer({ concurrency: 8 });
 * const hits = await paced(() => search(query));
 */
export function createPacer(options: PacerOptions = {}): Pacer {
  checkOptions('createPacer', options, PACER_CHECKS);
  const {
    component,
    rules,
    onEvent,
    clock = systemClock,
    waitMs = DEFAULT_WAIT_MS.model,
    maxQueued = DEFAULT_MAX_QUEUED,
  } = options;
  const name = component ?? 'The service';
  const [group, line, health] = [new Group(clock), new OutageLine(clock), new Health()];
  group.stated.add(options);
  const once = { timeoutMs: undefined, clock, classify: (thrown: unknown) => classify(thrown, { rules, clock }) };

  async function paced(fn: () => unknown, call: PacerCallOptions = {}): Promise<unknown> {
    checkValue('pacer', 'fn', fn, is.fn);
    checkOptions('pacer', call, CALL_CHECKS);
    const { signal, lane, tokens = 0, repeatable = true } = call;
    const caller: Caller = {
      signal,
      lane,
      mayResend: (error) => repeatable || error.noEffect,
      emit: onEvent && ((event) => emit<PaceEvent>(onEvent, clock, { ...(component && { component }), ...event })),
    };
    const common = { caller, name, clock };
    const attempt = {
      ...common,
      settings: options,
      patience: { stayMs: () => waitMs, mayBeManyHosts: false },
      unreadMs: UNREAD_MS,
      guessSize: () => ({ tokens, replyTokens: 0 }),
      send: () => runTimed(() => fn(), once, signal),
    };
    const send = async (): Promise<unknown> => {
      const value = await sendPaced(group, attempt).catch((error: AgentError) => {
        if (error.kind === 'transient' && error.reason !== 'rate_limit')
          health.failed(caller, error, undefined, clock.now());
        throw error;
      });
      health.served(caller, clock.now());
      return value;
    };
    return waitForReturn(line, { ...common, waitMs, maxQueued, failuresOf: (error) => [error], send });
  }
  return Object.defineProperty(paced, 'isIdle', { get: () => group.isIdle && line.isIdle }) as Pacer;
}
