import { setMaxListeners } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  type AgentError,
  type AgentScope,
  type EventEnvelope,
  type Listener,
  type Options,
  onAbort,
  read,
  type StateKey,
  type StopReason,
} from '@evenkeel/core';
import type { Account, Host } from '../host.ts';
import type { Usage } from '../journal.ts';
import { CANCELLED_MESSAGE } from '../runs/actions.ts';
import type { ActiveRun } from './active-run.ts';
import { keepSavingTime } from './saved-time.ts';
import { RunStoppedError, type StopDetails } from './stop.ts';

/** The run is expected to go on after these. */
const PARKING: readonly StopReason[] = ['unavailable', 'waiting', 'in_doubt'];

/** A helper acts for its parent, and its stops reach no other agent. One that wraps up outlives its parent's stop too. */
type Origin = { parent: Agent } & ({ role: 'sub-agent'; name: string; key: string } | { role: 'helper' | 'wrap-up' });

/** A run's own agent or a sub-agent: its layers' state, and a stop that latches. */
export class Agent implements AgentScope {
  readonly id: string;
  readonly run: ActiveRun;
  readonly keel: Host;
  readonly options: Options;
  readonly parent: Agent | undefined;
  /** Such as `research/reader`. Undefined for the run's own agent. */
  readonly path: string | undefined;
  readonly isWrappingUp: boolean;
  /** `run.signal`, which aborts as soon as the agent stops. */
  readonly stopSignal: AbortSignal;
  /** For its calls. When the run is parked it aborts late, so that those which are being served can finish. */
  readonly signal: AbortSignal;
  /** Its body has settled. */
  hasSettled = false;
  /** Counted only where there is a limit of one. */
  modelCalls = 0;
  /** This agent and the ancestors that it can stop, nearest first. */
  readonly #lineage: Agent[];
  /** The agent whose stop or end is also this one's. */
  readonly #under: Agent | undefined;
  readonly #states = new Map<object, unknown>();
  readonly #controller = new AbortController();
  readonly #stopController = new AbortController();
  readonly #cleanups: (() => void)[] = [];
  #ownStop: RunStoppedError | undefined;

  constructor(run: ActiveRun, options: Options, origin?: Origin) {
    const parent = origin?.parent;
    const sub = origin?.role === 'sub-agent' ? origin : undefined;
    // Saved spend is found by this id, so it is part of the journal's format.
    this.id = sub ? `${sub.name}#${sub.key}` : (parent?.id ?? 'run');
    this.run = run;
    this.keel = run.host;
    this.options = options;
    this.parent = parent;
    this.path = parent?.path && sub ? `${parent.path}/${sub.name}` : (sub?.name ?? parent?.path);
    this.isWrappingUp = origin?.role === 'wrap-up';
    this.#lineage = sub ? [this, ...sub.parent.#lineage] : [this];
    this.#under = this.isWrappingUp ? undefined : parent;
    this.signal = this.#controller.signal;
    this.stopSignal = this.#stopController.signal;
    // Users hand them to any number of parallel requests.
    setMaxListeners(0, this.signal, this.stopSignal);
  }

  get epoch(): number {
    return this.run.session.data.epoch;
  }

  get onEvent(): Listener<EventEnvelope> | undefined {
    return this.run.eventsOf({});
  }

  get budget(): Account {
    return this.state(this.keel.parts.budget);
  }

  /** The outermost agent on the path that has stopped. */
  get stoppedBy(): Agent | undefined {
    return this.#under?.stoppedBy ?? (this.#ownStop && this);
  }

  get stop(): RunStoppedError | undefined {
    return this.#under?.stop ?? this.#ownStop;
  }

  get stopReason(): StopReason | undefined {
    return this.stop?.stopReason;
  }

  /** Its body, or an ancestor's, has settled. */
  get hasEnded(): boolean {
    return this.hasSettled || (this.#under?.hasEnded ?? false);
  }

  getNote<Note>(name: string): Note | undefined {
    return this.run.session.getNote(name);
  }

  setNote(name: string, note: unknown): void {
    this.run.session.setNote(name, note);
  }

  state<State>(key: StateKey<State>): State {
    if (key.per === 'keel') return this.keel.state(key);
    if (key.per === 'run' && this.parent) return this.parent.state(key);
    if (!this.#states.has(key)) this.#states.set(key, key.create(this));
    return this.#states.get(key) as State;
  }

  /** Stops this agent and all below it. The first stop stands, and is returned. */
  halt(stop: RunStoppedError): RunStoppedError {
    this.#ownStop = this.stop ? this.#ownStop : stop;
    const standing = this.stop as RunStoppedError;
    // A sub-agent hears of its parent's stop as a cancel, with that stop as the cause.
    const parks = PARKING.includes(standing.stopReason) && (stop.stopReason !== 'cancelled' || stop.cause === standing);
    const served = parks ? this.run.inFlight.park(this.run.clock) : undefined;
    this.#stopController.abort(standing);
    if (served) void served.then(() => this.#controller.abort(standing));
    else {
      if (!parks && !this.#under) this.run.inFlight.stopParking();
      this.#controller.abort(standing);
    }
    return standing;
  }

  /** A loop stops this agent, and a budget the agent whose limit it was. Anything else stops the run. */
  haltFor(reason: StopReason, message: string, details: StopDetails = {}): RunStoppedError {
    const owner = reason === 'budget' ? this.#ownerOf(details.cause) : undefined;
    const target = reason === 'loop' ? this : (owner ?? (this.#lineage.at(-1) as Agent));
    return target.halt(new RunStoppedError(reason, message, details));
  }

  haltForFatal(cause: AgentError, component?: string): RunStoppedError {
    const message =
      component && !this.#ownerOf(cause) ? `${component} failed (${cause.reason}): ${cause.message}` : cause.message;
    return this.haltFor(cause.reason === 'budget' ? 'budget' : 'fatal', message, { cause, place: { component } });
  }

  /** Stops this agent when `signal` aborts. */
  follow(signal: AbortSignal): void {
    const cancel = (): void =>
      void this.halt(new RunStoppedError('cancelled', CANCELLED_MESSAGE, { cause: signal.reason }));
    if (signal.aborted) cancel();
    else this.#cleanups.push(onAbort(signal, cancel));
  }

  /**
   * Aborts when either signal does, while this agent lasts. Node keeps the result of `AbortSignal.any` for as long as it
   * has a listener, and with it the whole run.
   */
  either(one: AbortSignal, other: AbortSignal): AbortSignal {
    const controller = new AbortController();
    for (const signal of [one, other]) {
      if (signal.aborted) controller.abort(signal.reason);
      else this.#cleanups.push(onAbort(signal, () => controller.abort(signal.reason)));
    }
    return controller.signal;
  }

  /** Opens the agent's budget and starts its time. */
  async begin(): Promise<void> {
    // Keeps one listener on the signal, which each call would otherwise add and remove.
    this.#cleanups.push(onAbort(this.signal, () => {}));
    const { budget } = this;
    await budget.open();
    const remainingMs = budget.remainingMs();
    if (remainingMs === Infinity) return;
    this.#cleanups.push(this.run.clock.setTimer(() => this.haltForFatal(budget.timeUp()), remainingMs));
    if (!this.run.replayOnly) this.#cleanups.push(keepSavingTime(budget, this.run.session, remainingMs));
  }

  /** Notes a retry that is about to be made, for the journal's next save. */
  countRetry(): void {
    for (const agent of this.#lineage) this.setNote(`retries:${agent.id}`, agent.#retries + 1);
  }

  /** Once the body has settled, ends the calls that it left under way. `key` is a sub-agent's own call. */
  async finish(key?: string): Promise<void> {
    const { replayOnly, session, inFlight } = this.run;
    if (replayOnly) while (session.order.busy) await nextTurn();
    this.hasSettled = true;
    if (!key && !this.stop) await inFlight.lastStreams();
    const abort = (): void => {
      const reason = this.stop ?? new RunStoppedError('cancelled', 'The run ended while this call was under way.');
      for (const controller of [this.#stopController, this.#controller]) controller.abort(reason);
    };
    await inFlight.drain(abort, key);
    this.end();
  }

  end(): void {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }

  /** Closes its budget, and says what was spent under it. */
  async closeBudget(): Promise<Usage> {
    await this.budget.close();
    return { ...(await this.budget.status()).spent, retries: this.#retries };
  }

  get #retries(): number {
    return this.getNote<number>(`retries:${this.id}`) ?? 0;
  }

  #ownerOf(cause: unknown): Agent | undefined {
    return this.#lineage.find(({ id }) => id === read(cause, 'budgetId'));
  }
}
