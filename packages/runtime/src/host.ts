import { memoryStore, type Store } from '@evenkeel/checkpoint';
import {
  type AgentError,
  type AttemptContext,
  type Clock,
  type EventEnvelope,
  type KeelKey,
  type KeelScope,
  type Layer,
  type Listener,
  type Options,
  type StateKey,
  type Step,
  systemClock,
} from '@evenkeel/core';
import type { Usage } from './journal.ts';
import { type AroundListener, joinListeners } from './listeners.ts';
import { type ChecksByPlace, checksOf } from './option-checks.ts';
import { ToolRegistry } from './tool-registry.ts';

export const DEFAULT_TIMEOUT_MS = { tool: 120_000, model: 600_000 };

/** An agent's budget, as far as a run opens, times and closes it. */
export interface Account {
  open(): Promise<void>;
  remainingMs(): number;
  timeUp(): AgentError;
  /** With nothing to add, it still saves the time used so far. */
  topUp(amount: object): Promise<void>;
  close(): Promise<void>;
  status(): Promise<{ spent: Omit<Usage, 'retries'> }>;
}

/** The layers of a call, and what a run needs of them between its calls. */
export interface Parts {
  /** Outermost first. */
  layers: readonly Layer[];
  budget: StateKey<Account>;
  /** The limits of a run that sets none. */
  defaultLimits?: { calls: number };
  breakers: KeelKey<{ isUsable(component: string, tenant?: string): boolean; probeFatal(tenant?: string): void }>;
  loopGuard: { stepFor(sighting: object): Step };
  /** Makes the attempts of an undo. */
  retry(attempt: (context: AttemptContext) => unknown, options: Options): Promise<unknown>;
}

/** What a keel's tools, models and runs share. */
export class Host implements KeelScope {
  readonly options: Options;
  readonly parts: Parts;
  readonly checks: ChecksByPlace;
  readonly store: Store;
  readonly clock: Clock;
  readonly listener: Listener<EventEnvelope> | undefined;
  readonly onEvent: Listener<EventEnvelope> | undefined;
  readonly around: AroundListener['around'];
  readonly tools: ToolRegistry = new ToolRegistry();
  /** Cancels each run that this keel is running, by id. False if its body has settled. */
  readonly running: Map<string, (message: string) => boolean> = new Map();
  readonly #states = new Map<object, unknown>();

  /** `where` names the run that the calling code is in. */
  constructor(options: Options, parts: Parts, where: () => Pick<EventEnvelope, 'runId' | 'agent'>) {
    this.checks = checksOf(parts.layers);
    this.checks.keel('createKeel', options);
    this.options = { ...options };
    this.parts = parts;
    this.store = options.store ?? memoryStore();
    this.clock = options.clock ?? systemClock;
    const { onEvent, around } = joinListeners(options.onEvent, this.clock);
    this.listener = onEvent;
    this.onEvent = onEvent && ((event) => onEvent({ ...where(), ...event }));
    this.around = around;
  }

  state<State>(key: KeelKey<State>): State {
    if (!this.#states.has(key)) this.#states.set(key, key.create(this));
    return this.#states.get(key) as State;
  }
}
