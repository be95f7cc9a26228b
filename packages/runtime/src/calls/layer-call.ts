import {
  type Call,
  type CallChange,
  type CallReport,
  type Effect,
  type EventEnvelope,
  emit,
  type LayerEvent,
  type Listener,
  type Outage,
  type StateKey,
  type Step,
  type StopReason,
  Stopwatch,
  type Wait,
} from '@evenkeel/core';
import { Scope } from '../journal.ts';
import { Agent } from '../run/agent.ts';
import { type Carried, Frame, findCarried } from '../run/frame.ts';
import type { ActiveCall } from './active-call.ts';

const READ: Effect = { happened: 'no', repeatable: true };

type Signal = NonNullable<CallChange['signal']>;

/** A call as the layers see it. Each copy has its own input, attempt and signal, and all share one `ActiveCall`. */
export class LayerCall implements Call {
  readonly active: ActiveCall;
  input: unknown;
  attempt = 1;
  isProbe = false;
  values: Carried | undefined;
  /** Those of the function that it is on its way to. */
  #steps: readonly Step[];
  #signal: Signal;

  private constructor(active: ActiveCall, steps: readonly Step[], signal: Signal) {
    this.active = active;
    this.input = active.spec.input;
    this.values = active.frame.carried;
    this.#steps = steps;
    this.#signal = signal;
  }

  /** It is cancelled by its frame, and by its caller if that gave a signal. */
  static of(active: ActiveCall, steps: readonly Step[], own?: AbortSignal): LayerCall {
    const { signal } = active.frame;
    return new LayerCall(active, steps, own && own !== signal ? active.agent.either(signal, own) : signal);
  }

  get id(): string {
    return this.active.key;
  }

  get runId(): string {
    return this.active.session.id;
  }

  get tenant(): string | undefined {
    return this.active.session.data.tenant;
  }

  get signal(): AbortSignal {
    return typeof this.#signal === 'function' ? this.#signal() : this.#signal;
  }

  get effect(): Effect {
    return this.active.sender?.effect ?? READ;
  }

  get report(): CallReport {
    return this.active.report;
  }

  get replayed(): boolean {
    return this.active.replays;
  }

  get onEvent(): Listener<EventEnvelope> | undefined {
    return this.active.onEvent;
  }

  with(change: CallChange): LayerCall {
    const copy = new LayerCall(this.active, this.#steps, change.signal ?? this.#signal);
    copy.input = 'input' in change ? change.input : this.input;
    copy.attempt = change.attempt ?? this.attempt;
    copy.isProbe = change.isProbe ?? this.isProbe;
    copy.values = this.values;
    return copy;
  }

  /** A copy on its way to another function, such as a fallback. */
  through(steps: readonly Step[]): LayerCall {
    const copy = this.with({});
    copy.#steps = steps;
    return copy;
  }

  carry(key: object, value: unknown): LayerCall {
    const copy = this.with({});
    copy.values = { key, value, outer: this.values };
    return copy;
  }

  carried<Value>(key: object): Value | undefined {
    return findCarried(this.values, key);
  }

  state<State>(key: StateKey<State>): State {
    return this.active.agent.state(key);
  }

  halt(reason: StopReason, message: string, cause?: unknown): void {
    const { agent, spec } = this.active;
    agent.haltFor(reason, message, { cause, place: spec.kind === 'check' ? undefined : { component: spec.name } });
  }

  stop(reason: StopReason, message: string, cause?: unknown): never {
    const { agent, frame } = this.active;
    this.halt(reason, message, cause);
    frame.mark('cut', agent.stoppedBy);
    throw agent.stop;
  }

  emit(event: LayerEvent): void {
    emit(this.onEvent, this.active.run.clock, event);
  }

  showWait(wait: Wait): () => void {
    const undos = [this.active.run.waits.show(wait), this.carried<Stopwatch>(Stopwatch)?.pause()];
    return () => {
      for (const undo of undos.splice(0)) undo?.();
    };
  }

  outage(): Outage | undefined {
    return this.#steps.reduce<Outage | undefined>((found, step) => found ?? step.outage?.(this), undefined);
  }

  /** Shows the steps what the journal has. After a deliberate end they start afresh, so older results are not shown. */
  saved<Result>(result: Result): Result {
    const { replays, saved, session } = this.active;
    if (!replays || saved?.epoch === session.data.epoch) for (const step of this.#steps) step.saved?.(this, result);
    return result;
  }

  inside<Result>(fn: () => Result): Result {
    const { active } = this;
    return new Frame(active.frame, () => active.enter(), { callId: active.key, carried: this.values }).run(fn);
  }

  async aside<Value>(fn: () => Value | Promise<Value>, onGuardedCall: () => void): Promise<Value> {
    const { run, frame, session, enclosing, agent: parent } = this.active;
    const agent = new Agent(run, { loop: false }, { role: 'helper', parent });
    const enter = (): Scope => {
      onGuardedCall();
      return Scope.unrepeatable(session, enclosing);
    };
    agent.follow(this.signal);
    try {
      return await new Frame(frame, enter, { agent, carried: this.values }).run(fn);
    } finally {
      agent.end();
    }
  }
}

/** The runtime's own layers need more of a call than the contract offers. */
export const activeOf = (call: Call): ActiveCall => (call as LayerCall).active;
