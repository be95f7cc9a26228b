import type { Codec } from '@evenkeel/checkpoint';
import type { Schema } from '@evenkeel/core';
import type { FailIf, Suggestions } from '@evenkeel/errors';
import type { CallContext, Undo } from '../run/types.ts';
import type { Reconciled } from '../writes/write.ts';

export type Fn<Input, Result> = (input: Input, context: CallContext) => Result | PromiseLike<Result>;

export interface CallOptions {
  /** Identifies the call on a resume, in place of its input. */
  key?: string;
  /** Cancels this call alone. */
  signal?: AbortSignal;
}

/** What a function may return. */
export interface ResultSettings<Result = unknown, Output = Result> {
  /**
   * Treats a returned value as a failure. Return true to classify the value itself, or return the error to classify.
   */
  failIf?: FailIf<Result>;
  /** A Standard Schema for the result. A result that does not match fails as `invalid_output`. */
  output?: Schema<Output>;
}

type Piece<Value> = Value extends AsyncIterable<infer Chunk> ? Chunk : Value;

/** What the runtime reads from the options of a tool or a model. */
export interface CallSettings<Output = unknown> {
  /** If true, a failure of this call never stops the run. Default: false. */
  optional?: boolean;
  /**
   * Return true for an error that is really control flow, such as a framework's interrupt. It is rethrown unchanged,
   * and not saved.
   */
  passThrough?: (thrown: unknown) => boolean;
  /** Converts a value or a stream's chunks that cannot be stored, such as class instances, to plain data and back. */
  codec?: Codec<Piece<NoInfer<Output>>>;
}

export interface ToolSettings<Input = unknown, Output = unknown> extends CallSettings<Output> {
  /**
   * What the tool does. A `read` changes nothing. An `idempotent` tool is safe to repeat with the same
   * `idempotencyKey`. A `write` is retried only if the failure proves that nothing happened.
   */
  effect: 'read' | 'idempotent' | 'write';
  /** The name of another tool to suggest to the model when this one fails. */
  alternative?: string;
  /** Your own wording of the advice to the model, over the keel's. */
  suggestions?: Suggestions;
  /**
   * The same input again gets the first result and a note, and does not run. `true` holds within a run, and `'thread'`
   * across all the runs of its `thread`. Default: false.
   */
  once?: boolean | 'thread';
  /** Finds out whether a write in doubt took effect. Answer undefined, or throw, if it cannot tell. */
  reconcile?: Fn<Input, Reconciled<NoInfer<Output>> | undefined>;
  /** How long `reconcile` waits for a timed-out attempt to settle. Default: `timeoutMs`, kept within 1 to 30 seconds. */
  settleMs?: number;
  /**
   * What to do when a write may or may not have happened. `stop` stops the run for a person to resolve. `report` tells
   * the model, and carries on. Default: `stop`, or `report` for an `optional` tool.
   */
  onDoubt?: 'stop' | 'report';
  /** Reverses a call in a rollback. It gets the call's value, and its `input` in the context. */
  undo?: Undo<NoInfer<Output>, Input>;
}
