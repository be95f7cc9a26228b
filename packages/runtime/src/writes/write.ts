import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Codec, StepError } from '@evenkeel/checkpoint';
import {
  AgentError,
  cancellation,
  type Effect,
  firstChunk,
  isStream,
  mayRepeat,
  PermanentError,
  type Rule,
  read,
  sleep,
  TransientError,
} from '@evenkeel/core';
import { thisProcess } from '@evenkeel/core/process';
import { classify } from '@evenkeel/errors';
import { type Entry, Inbox, type JournalCall, replayedValue, toStepError, type WriteRecord } from '../journal.ts';
import { findEnd, postEnd, toAttemptEnd, toWriteEvent } from './attempt-end.ts';
import { Once } from './once.ts';
import { type FirstWrite, isDone } from './thread-writes.ts';
import { WriteIdentity } from './write-identity.ts';
import { HAPPENED, transition, unusable, type WriteEvent, type WriteState } from './write-state.ts';

/** Whether a write in doubt took effect. */
export type Reconciled<Value = unknown> =
  ({ done: true } & (undefined extends Value ? { value?: Value } : { value: Value })) | { done: false };

/** What a tool brings to a write, whether it is the one that was called or its fallback. */
export interface WriteRoute {
  once: boolean | 'thread';
  /** Resolves to undefined when it has no answer. */
  reconcile?: () => Promise<Reconciled | undefined>;
  /** How long to wait for an attempt that is still running, since `reconcile` must not race it. */
  settleMs: number;
}

export interface WriteOptions {
  /** The same idempotency key makes it safe to run again while in doubt. */
  idempotent: boolean;
  /** By name. */
  routes: ReadonlyMap<string, WriteRoute>;
  /** The codec with which a call of that tool saved its value. */
  codecOf(tool: string): Codec | undefined;
  signal: AbortSignal;
  rules: readonly Rule[];
  /** Has the last word on a new write, which is sent if it resolves. `error` says why the journal would refuse it. */
  review?(error: unknown): Promise<void>;
}

/** `routed`: the routes' own result stands. `repeated`: an earlier call of a `once` tool has the value. `first` is that call. */
export type WriteEnd<Routed> =
  | { how: 'routed'; routed: Routed }
  | { how: 'returned' | 'repeated'; value: unknown; first?: FirstWrite }
  | { how: 'unusable' | 'in_doubt'; error: AgentError; first?: FirstWrite };

/** One call that changes the world: its intent is saved before it runs, and it never runs twice on a guess. */
export class Write {
  #state: WriteState;
  readonly #call: JournalCall;
  readonly #options: WriteOptions;
  readonly #identity: WriteIdentity;
  readonly #once: Once;
  /** Set when a `once` fallback turns out to have had this input before. */
  #earlier: FirstWrite | undefined;
  /** The function itself goes on after a timeout or a stop has freed its caller. */
  readonly #running = new Set<Promise<unknown>>();
  /**
   * Set once this life has saved an intent. `id` names all of its attempts, `count` counts those by the latest `route`,
   * and `latest` settles when the last one is noted.
   */
  #attempts: { id: string; route: string; count: number; latest?: Promise<unknown>; error?: AgentError } | undefined;

  constructor(call: JournalCall, options: WriteOptions) {
    this.#state = { is: call.write ? 'inherited' : 'unsent' };
    this.#call = call;
    this.#options = options;
    this.#identity = new WriteIdentity(call.spec);
    this.#once = new Once(call, this.#identity, options.routes);
  }

  get effect(): Effect {
    return { happened: this.#happened, repeatable: this.#options.idempotent };
  }

  get isInDoubt(): boolean {
    return this.#state.is === 'sending' || this.#state.is === 'in_doubt';
  }

  get #happened(): Effect['happened'] {
    return HAPPENED[this.#state.is];
  }

  /** Wraps the whole call, the saving of its result included. */
  async enclose<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await this.#once.inTurn(work);
    } finally {
      this.#letGo();
    }
  }

  /** Decides whether the write may run, runs it by `routes`, and says what is known of it afterwards. */
  async serve<Routed extends { served: boolean }>(routes: () => Promise<Routed>): Promise<WriteEnd<Routed>> {
    const call = this.#call;
    await this.#once.prepare(this.#options.signal);
    if (!call.write) {
      const known = this.#once.inRun(call.spec.name);
      // A first call that has only moved is taken over, with its doubt, and is not a repeat.
      const isRepeat = known && !(this.#identity.isExact && call.session.earlierWrites.isLoose(known));
      // Nobody needs to review what another run of the thread has done already.
      const isSettled = !known && this.#options.review && isDone(this.#once.inThread(call.spec.name));
      const moved = isRepeat || isSettled ? undefined : await this.#admit();
      const first = !moved && this.#once.inRun(call.spec.name);
      if (first) return this.#repeat({ entry: first });
      if (moved) this.#takeOver(moved);
    }
    const elsewhere = this.effect.happened !== 'yes' && this.#once.inThread(call.spec.name);
    if (elsewhere) {
      const end = await this.#follow(elsewhere);
      if (end) return end;
    } else if (this.#happened === 'yes' || (call.write && !(await this.#resume(call.write, call.session.inbox))))
      return this.#end();
    // A cancel frees the routes at once, but the attempt has yet to note how it ended.
    const byRoutes = (): Promise<Routed> => routes().finally(() => this.#attempts?.latest);
    try {
      let routed = await byRoutes();
      if (!routed.served && this.#options.idempotent) await this.#settle();
      // `{ done: false }` lets the write run again, even when the retries had no attempt left for it.
      const runsAgain =
        this.#state.is === 'ruled_out' && this.#attempts?.count === 1 && this.#attempts.error?.retryable;
      if (!routed.served && runsAgain) routed = await byRoutes();
      if (routed.served) this.#markDone();
      else if (this.#happened !== 'no') return this.#end();
      else this.#withdraw();
      return { how: 'routed', routed };
    } catch (error) {
      if (this.#earlier) return this.#repeat(this.#earlier);
      if (this.#happened === 'yes') return this.#end();
      throw error;
    }
  }

  /** Saves the intent, and then makes one attempt by the named route. That must reach the function through `send`. */
  withIntent(route: string, run: () => Promise<unknown>): Promise<unknown> {
    const call = this.#call;
    const { signal, idempotent } = this.#options;
    if (signal.aborted) return Promise.reject(cancellation(signal));
    const isFallback = route !== call.spec.name;
    if (isFallback && !call.write) {
      const entry = this.#once.inRun(route);
      this.#earlier = entry ? { entry } : this.#once.inThread(route);
    }
    // A cancellation passes every layer, and counts against nothing.
    if (this.#earlier)
      return Promise.reject(new AgentError('It was done before.', { reason: 'cancelled', noEffect: true }));
    this.#attempts ??= { id: randomUUID(), route, count: 0 };
    const attempts = this.#attempts;
    if (attempts.route !== route) Object.assign(attempts, { route, count: 0 });

    const attempt = async (): Promise<unknown> => {
      const { idempotencyKey, slot } = call;
      const mine = { id: attempts.id, process: thisProcess, at: Date.now() };
      const { what, keyed } = this.#identity;
      const [once, routeOnce] = [this.#once.hashOf(call.spec.name), isFallback ? this.#once.hashOf(route) : undefined];
      call.write = { state: 'doubt', idempotencyKey, slot, route, attempt: mine, once, routeOnce, what, keyed };
      call.record({ state: 'started' });
      await call.session.save(true);
      attempts.count++;
      try {
        await this.#once.claim(call.spec.name, route);
        if (signal.aborted) throw cancellation(signal);
        return await run();
      } catch (thrown) {
        attempts.error = classify(thrown);
        // A function that gives way to an abort does so within a turn, and its error may show that it did nothing.
        const isCancelled = attempts.error.kind === 'cancelled';
        if (isCancelled || this.#running.size > 0) await nextTurn();
        if (!isCancelled && !idempotent) await this.#settle();
        if (this.#state.is === 'done') return this.#state.value;
        if (this.#happened === 'no') {
          this.#withdraw();
          await call.session.save(false);
        }
        throw thrown;
      }
    };
    const result = attempt();
    attempts.latest = result.catch(() => {});
    return result;
  }

  /** Runs the function, then `check` on what it returns. `signal` is the one that the function was given. */
  send(
    fn: () => unknown,
    check: (value: unknown) => Promise<unknown>,
    signal: AbortSignal,
    pauses: () => boolean,
  ): Promise<unknown> {
    // A layer of the user's may call `next` again, and knows nothing of writes.
    if (!mayRepeat(this.effect))
      throw new PermanentError('The write was not sent again, since it may have happened.', { reason: 'blocked' });
    this.#apply({ type: 'sent' });
    const watch = async (): Promise<unknown> => {
      let hasReturned = false;
      try {
        let returned = await fn();
        // A generator has done nothing until it is read.
        if (isStream(returned)) returned = await firstChunk(returned);
        hasReturned = true;
        const value = await check(returned);
        this.#apply({ type: 'returned', value });
        return value;
      } catch (thrown) {
        const error = classify(thrown, { rules: this.#options.rules });
        // After an abort the error may be the abort's reason, or wrap it, which says nothing about this write. An adapter
        // marks the error of a call that was still waiting to be sent.
        const isProof = !signal.aborted || read(thrown, 'isUnsent') === true;
        if (hasReturned && error.reason === 'invalid_output') this.#apply({ type: 'returned_unusable', error });
        else this.#apply({ type: (error.noEffect && isProof) || pauses() ? 'refused' : 'lost' });
        throw thrown;
      }
    };
    const running = watch().finally(() => this.#running.delete(running));
    this.#running.add(running);
    return running;
  }

  #apply(event: WriteEvent): void {
    this.#state = transition(this.#state, event);
  }

  /** Waits until this is known to be a new write, or resolves to the saved one that has moved here. */
  async #admit(): Promise<Entry | undefined> {
    const { session, key, enclosing: path, slot, spec } = this.#call;
    const { what, keyed, isExact } = this.#identity;
    const write = { tool: spec.name, key, path, what, keyed, isExact };
    let moved: Entry | undefined;
    const admitted = session.unclaimed.admit(
      { slot, path: [...path, key], signal: this.#options.signal },
      () => session.earlierWrites.twinOf(write),
      (twin) => {
        session.unclaimed.replayed(twin.key);
        moved = session.earlierWrites.move(twin, write, slot);
      },
    );
    const { review } = this.#options;
    await (review ? admitted.then(() => (moved ? undefined : review(undefined)), review) : admitted);
    return moved;
  }

  #takeOver(moved: Entry): void {
    this.#call.write = moved.write && { ...moved.write, what: this.#identity.what, keyed: this.#identity.keyed };
    if (moved.write?.state === 'doubt') this.#state = { is: 'inherited' };
    else this.#state = this.#resultOf(moved);
  }

  #resultOf(done: Entry): Extract<WriteState, { is: 'done' | 'unusable' }> {
    // `final` marks a doubt that a person has settled, with a value.
    if (done.failure && !done.final) return { is: 'unusable', error: unusable(done.failure.message) };
    const { spec } = this.#call;
    const codec = done.name === spec.name ? spec.codec : this.#options.codecOf(done.name);
    return { is: 'done', value: replayedValue(done, codec, () => {}) };
  }

  /** Picks up an intent that an earlier attempt left. Resolves to whether the write may run now. */
  async #resume(intent: WriteRecord, inbox: Inbox): Promise<boolean> {
    const { spec } = this.#call;
    const { idempotent, routes, signal } = this.#options;
    const route = routes.get(intent.route);
    const end = await findEnd(inbox, intent, route?.reconcile && !idempotent ? route.settleMs : 0, signal);
    this.#apply(toWriteEvent(end, spec));
    if (!this.isInDoubt) this.#report({ type: 'write.reconciled', done: this.#happened === 'yes' });
    // Another route would not know the key.
    else if (idempotent && intent.route === spec.name) return true;
    else if (end) await this.#settle();
    if (this.#happened !== 'no') return false;
    this.#withdraw();
    return true;
  }

  /**
   * Settles this call by the same write in another run. Resolves to undefined if it is to be sent from here after all:
   * that one is ruled out, or its idempotency key makes it safe to finish.
   */
  async #follow(first: FirstWrite): Promise<WriteEnd<never> | undefined> {
    const call = this.#call;
    this.#once.checkComparable(first);
    // An intent of this run's own was never sent, or the other run has taken it over.
    if (call.write) this.#withdraw();
    this.#state = { is: 'unsent' };
    const intent = first.entry?.write;
    if (intent?.state !== 'doubt') return this.#repeat(first);
    call.write = intent;
    this.#state = { is: 'inherited' };
    let mayRun = false;
    try {
      mayRun = await this.#resume(intent, Inbox.of(call.session.store, first.runId as string));
      return mayRun ? undefined : this.#repeat(first, this.#state);
    } finally {
      // The write stays the other run's, to resolve and to undo.
      if (!mayRun) [call.write, this.#state] = [undefined, { is: 'unsent' }];
    }
  }

  /** Asks `reconcile`, once no attempt can land any more. */
  async #settle(): Promise<void> {
    const { reconcile, settleMs = 0 } = this.#options.routes.get(this.#call.write?.route ?? '') ?? {};
    if (!this.isInDoubt || !reconcile) return;
    if (this.#running.size > 0) await this.#waitForAttempts(settleMs);
    if (this.#running.size > 0) return;
    const answer = this.isInDoubt ? await reconcile() : ({ done: false } as const);
    if (!answer) return;
    this.#apply(answer.done ? { type: 'returned', value: answer.value } : { type: 'ruled_out' });
    this.#report({ type: 'write.reconciled', done: this.#happened === 'yes' });
  }

  async #waitForAttempts(settleMs: number): Promise<void> {
    const { signal } = this.#options;
    const settled = new AbortController();
    const timeUp = sleep(settleMs, this.#call.session.options.clock, AbortSignal.any([signal, settled.signal]));
    await Promise.race([timeUp, Promise.allSettled(this.#running)]).finally(() => settled.abort());
  }

  #end(): WriteEnd<never> {
    const state = this.#state;
    if (state.is !== 'done' && state.is !== 'unusable') {
      const first = this.#attempts ? undefined : this.#once.inThread(this.#call.spec.name);
      return this.#doubt(first, this.#attempts?.error);
    }
    this.#markDone();
    return state.is === 'done' ? { how: 'returned', value: state.value } : { how: 'unusable', error: state.error };
  }

  #doubt(
    first: FirstWrite | undefined,
    error: AgentError = new TransientError('An earlier attempt was cut off before its result was known.'),
  ): WriteEnd<never> {
    this.#report({
      type: 'write.in_doubt',
      error: toStepError(error),
      first: first && { runId: first.runId, callId: first.entry?.key },
    });
    return { how: 'in_doubt', error, first };
  }

  /** `state` is what is known of `first`. */
  #repeat(first: FirstWrite, state?: WriteState): WriteEnd<never> {
    this.#once.checkComparable(first);
    const { entry } = first;
    if (!entry) return { how: 'unusable', error: unusable('It was done in an earlier run, which has been deleted.') };
    const known = state ?? (entry.write?.state === 'doubt' ? undefined : this.#resultOf(entry));
    if (known?.is === 'done') return { how: 'repeated', value: known.value, first };
    return known?.is === 'unusable' ? { how: 'unusable', error: known.error } : this.#doubt(first);
  }

  #markDone(): void {
    const call = this.#call;
    call.write &&= { ...call.write, state: 'done', attempt: undefined };
  }

  /** Nothing has happened, so there is no intent to keep. */
  #withdraw(): void {
    this.#call.write = undefined;
    this.#call.session.earlierWrites.clear(this.#call.key);
  }

  /** When the call ends with no result in the journal, leaves all that is known for whoever resumes it. */
  #letGo(): void {
    const { session, key, spec } = this.#call;
    const attemptId = this.#attempts?.id;
    const entry = session.entries.get(key);
    if (!attemptId || (entry?.state !== 'started' && !session.broken)) return;
    // A stream's entry is finished when the stream ends.
    if (this.#call.write?.state === 'done' && !session.broken) return;
    if (entry?.write?.attempt && !session.broken) {
      const stillOpen = this.#running.size > 0 || this.#happened === 'yes';
      const attempt = stillOpen ? { ...entry.write.attempt, outlived: true } : undefined;
      session.put({ ...entry, write: { ...entry.write, attempt } });
      if (!stillOpen) return;
    }
    void Promise.allSettled(this.#running).then(() => postEnd(session, attemptId, toAttemptEnd(this.#state, spec)));
  }

  #report(
    event:
      | { type: 'write.reconciled'; done: boolean }
      | { type: 'write.in_doubt'; error: StepError; first?: { runId?: string; callId?: string } },
  ): void {
    const { session, spec, key } = this.#call;
    session.emit({ ...event, agent: spec.agent, callId: key, component: spec.name });
  }
}
