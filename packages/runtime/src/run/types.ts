import type { Codec, Step, StepOptions } from '@evenkeel/checkpoint';
import type { Schema, StopReason } from '@evenkeel/core';
import type { RollbackReport, Usage } from '../journal.ts';

/** What the user's function is given on each attempt. */
export interface CallContext {
  /** Aborts on a timeout, a stop or the caller's abort. Pass it on, so that abandoned work really stops. */
  readonly signal: AbortSignal;
  /** 1 for the first. */
  readonly attempt: number;
  /** The same on every attempt at this call, after a resume too, and different for every other call. */
  readonly idempotencyKey: string;
}

/** Reverses a step or a tool call. It runs again, with the same `idempotencyKey`, if a crash cuts it off. */
export type Undo<Value = unknown, Input = unknown> = (value: Value, context: CallContext & { input: Input }) => unknown;

// biome-ignore lint/suspicious/noExplicitAny: each undo is given the value and input of its own call
export type AnyUndo = Undo<any, any>;

export interface Stopped {
  status: 'stopped';
  /** The list may grow. */
  reason: StopReason;
  message: string;
  /** When a resume is worth trying, in milliseconds since the Unix epoch, if that is known. */
  resumeAt?: number;
  /** What `wrapUp` returned. */
  summary?: string;
  /** Present once the run has been rolled back. */
  rollback?: RollbackReport;
}

export type AgentResult<Value> = ({ status: 'completed'; value: Value } | Stopped) & {
  /** Finished work, in the order in which it finished. */
  steps: Step[];
  usage: Usage;
};

export type RunResult<Value> = AgentResult<Value> & {
  id: string;
  /** The run had already ended for good, and this is its stored result. */
  replayed?: true;
};

export interface BaseAgentOptions<Value = unknown> {
  /** The task, restated to the model in each loop nudge. */
  goal?: string;
  /**
   * Identifies this sub-agent on a resume. Without it, sub-agents of the same name are matched in the order of their
   * calls.
   */
  key?: string;
  /** Converts a value that cannot be stored, such as a class instance, to plain data and back. */
  codec?: Codec<Value>;
}

export interface BaseRunOptions<Input = unknown, Value = unknown> extends Omit<BaseAgentOptions<Value>, 'key'> {
  /** Identifies the run. Run the same id again to resume it. Default: a new id, returned as `result.id`. */
  id?: string;
  /** Saved with the run, and given back as `run.input` on a resume. A known id with a different input is refused. */
  input?: Input;
  /** The customer that the run belongs to. Tenants never share a breaker. */
  tenant?: string;
  /** Names the conversation that this run is a turn of, for `once: 'thread'`. Tenants never share a thread. */
  thread?: string;
  /** Abort it to stop the run as `cancelled`. */
  signal?: AbortSignal;
  /** Roll back if the body throws, or the run stops for any reason but `waiting` or `in_doubt`. Default: false. */
  allOrNothing?: boolean;
  /** Runs when the budget stops the run, and may make one model call with what `budget.keepBack` has saved. */
  wrapUp?: (stopped: { message: string; steps: Step[] }) => string | Promise<string>;
}

export interface RunStepOptions<Value> extends StepOptions<Value> {
  /** Reverses the step in a rollback. It gets the step's value. */
  undo?: Undo<Value, undefined>;
}

export interface WaitOptions<Answer = unknown> {
  /** What the answer must be. `runs.answer` refuses any other. */
  schema?: Schema<Answer>;
}

/** The part of a run's handle whose types depend on no layer. */
export interface BaseRun<Input = unknown> {
  readonly id: string;
  readonly input: Input;
  /** Aborts when this run or sub-agent stops. */
  readonly signal: AbortSignal;
  /** Saves the value of any other work. `fn` may run again after a crash. */
  step<Value>(name: string, fn: (run: this) => Value | Promise<Value>, options?: RunStepOptions<Value>): Promise<Value>;
  /** Stops the run as `waiting`, until `keel.runs.answer(id, name, value)` gives the value for a resume. */
  waitFor<Answer = unknown>(name: string, options?: WaitOptions<Answer>): Promise<Answer>;
  /** Ties `fn` to this place in the run, for a listener or a generator that is called from outside it. */
  bind<Args extends unknown[], Result>(fn: (...args: Args) => Result): (...args: Args) => Result;
}

/** The whole handle. The umbrella gives the rest its exact types. */
export interface RunHandle extends BaseRun {
  agent(name: string, options: BaseAgentOptions, fn: RunBody): Promise<AgentResult<unknown>>;
  checkLoop(sighting: object): Promise<string | undefined>;
  budget(): Promise<unknown>;
}

export type RunBody<Value = unknown> = (run: RunHandle) => Value | Promise<Value>;
