import { AsyncLocalStorage } from 'node:async_hooks';
import { PermanentError } from '@evenkeel/core';
import type { JournalCall, Scope, Session } from '../journal.ts';
import type { Agent } from './agent.ts';
import { watchedSignal } from './watched-signal.ts';

/** What layers and adapters hand down to the code inside a call, nearest first. */
export interface Carried {
  key: object;
  value: unknown;
  outer: Carried | undefined;
}

export function findCarried<Value>(carried: Carried | undefined, key: object): Value | undefined {
  return !carried || carried.key === key ? (carried?.value as Value) : findCarried(carried.outer, key);
}

/** Asked where the calling code is, by a framework that keeps its own progress. It is then told what happened there. */
export type Tracker = () => { made(call: JournalCall, isInRetry: boolean): void; cut(): void };

/** A failure that a framework kept from the code that called it. */
export interface Swallowed {
  error: unknown;
  /** Knows the error that the framework throws in its place, if it throws one. The code may catch that and go on. */
  isStandIn?(thrown: unknown): boolean;
}

export interface FrameOptions {
  agent?: Agent;
  /** The call that the frame is inside. */
  callId?: string;
  /** Its `signal` is read only if a guarded call is made here. */
  aborter?: { readonly signal: AbortSignal };
  carried?: Carried;
  isWrite?: boolean;
  tracker?: Tracker;
}

const frames = new AsyncLocalStorage<Frame>();

/** Where the user's code is running: in a run's body, or inside one call. Guarded calls find their run through it. */
export class Frame {
  readonly agent: Agent;
  readonly parent: Frame | undefined;
  readonly callId: string | undefined;
  readonly insideWrite: boolean;
  readonly tracker: Tracker | undefined;
  carried: Carried | undefined;
  /** A stop interrupted a call made here, so whatever this code goes on to return is not whole. */
  cut = false;
  /** The user's function, for the body of a run, a step or a sub-agent. */
  body: unknown;
  /** This code used `run.signal`, so it may answer a stop by returning half a result, as some SDKs' streams do. */
  heedsStop = false;
  /** This code asked for an approval, and so to be run again. */
  paused = false;
  swallowed: Swallowed | undefined;
  readonly #aborter: { readonly signal: AbortSignal };
  readonly #enter: () => Scope;
  #scope: Scope | undefined;
  #watched: Map<AbortSignal, AbortSignal> | undefined;

  constructor(
    parent: Frame | undefined,
    enter: () => Scope,
    { agent, callId, aborter, carried, isWrite, tracker }: FrameOptions = {},
  ) {
    this.parent = parent;
    this.agent = agent ?? (parent as Frame).agent;
    this.callId = callId ?? parent?.callId;
    // A run that is started inside a call is inside that call too.
    this.carried = carried ?? (parent ?? frames.getStore())?.carried;
    this.insideWrite = isWrite || (parent?.insideWrite ?? false);
    this.tracker = tracker ?? parent?.tracker;
    this.#aborter = aborter ?? agent ?? (parent as Frame);
    this.#enter = enter;
  }

  static current(): Frame | undefined {
    return frames.getStore();
  }

  /** The current frame. `what` names the guarded call in the error if there is none. */
  static require(what: string): Frame {
    const frame = frames.getStore();
    if (frame) return frame;
    throw new PermanentError(
      `The ${what} was called outside a run. Call it inside keel.run(), and wrap a listener or generator with run.bind().`,
      { reason: 'bug' },
    );
  }

  get scope(): Scope {
    this.#scope ??= this.#enter();
    return this.#scope;
  }

  get session(): Session {
    return this.agent.run.session;
  }

  get signal(): AbortSignal {
    return this.#aborter.signal;
  }

  /** An agent's signal, for the user's code here. */
  watch(signal: AbortSignal): AbortSignal {
    // An agent's own body is never saved after its stop, and a write that returns has happened.
    if ((this.parent ? this.agent !== this.parent.agent : this.#aborter === this.agent) || this.insideWrite)
      return signal;
    this.#watched ??= new Map();
    const watched =
      this.#watched.get(signal) ??
      watchedSignal(signal, () => {
        this.heedsStop = true;
      });
    this.#watched.set(signal, watched);
    return watched;
  }

  run<Result>(fn: () => Result): Result {
    const { around } = this.agent.keel;
    return frames.run(this, around ? () => around({ runId: this.session.id, callId: this.callId }, fn) : fn);
  }

  /** What the code here has failed with, given that it threw this. */
  failureOf(thrown: unknown): unknown {
    return this.swallowed?.isStandIn?.(thrown) ? this.swallowed.error : thrown;
  }

  /** For when the code here has returned. After a failure that it never heard of, its result is not whole. */
  throwIfSwallowed(): void {
    if (this.swallowed && !this.swallowed.isStandIn) throw this.swallowed.error;
  }

  /** Runs the user's code here. If it swallowed a stop, the stop is thrown in place of its result. */
  async runWhole<Result>(fn: () => Result | PromiseLike<Result>): Promise<Result> {
    let result: Result;
    try {
      result = await this.run(fn);
    } catch (thrown) {
      throw this.failureOf(thrown);
    }
    if ((this.cut || this.heedsStop) && this.agent.stop) throw this.agent.stop;
    this.throwIfSwallowed();
    return result;
  }

  /** Sets a flag here and on every frame around this one, as far as `top`'s. */
  mark(flag: 'cut' | 'paused', top?: Agent): void {
    this[flag] = true;
    if (flag === 'cut' && this.tracker !== this.parent?.tracker) this.tracker?.().cut();
    if (this.agent !== top || this.parent?.agent === top) this.parent?.mark(flag, top);
  }
}
