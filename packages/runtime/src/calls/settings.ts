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
  /** Declares a returned value a failure: answer true, or the error to classify. */
  failIf?: FailIf<Result>;
  /** A value that fails it is `invalid_output`. */
  output?: Schema<Output>;
}

type Piece<Value> = Value extends AsyncIterable<infer Chunk> ? Chunk : Value;

/** What the runtime reads from the options of a tool or a model. */
export interface CallSettings<Output = unknown> {
  /** Its failure never stops the run. Default: false. */
  optional?: boolean;
  /** True for an error that is control flow, such as a framework's interrupt. It is rethrown as it is, and not saved. */
  passThrough?: (thrown: unknown) => boolean;
  /** For a value, or a stream's chunks, that cannot be stored as they are. */
  codec?: Codec<Piece<NoInfer<Output>>>;
}

export interface ToolSettings<Input = unknown, Output = unknown> extends CallSettings<Output> {
  /** `read` changes nothing. `idempotent` is safe to repeat with its `idempotencyKey`. `write` is never repeated on a guess. */
  effect: 'read' | 'idempotent' | 'write';
  /** Another tool to name to the model when this one fails. */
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
  /** `stop` waits for a person. `report` tells the model that the call may have run. Default: `stop`, or `report` if optional. */
  onDoubt?: 'stop' | 'report';
  /** Reverses a call in a rollback. It gets the call's value, and its `input` in the context. */
  undo?: Undo<NoInfer<Output>, Input>;
}
