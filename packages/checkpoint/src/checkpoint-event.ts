import type { EventEnvelope } from '@evenkeel/core';
import type { CallKind, StepError } from './journal/entry.ts';
import type { RollbackReport } from './journal/run-data.ts';

/** What journals and the recovery queue report. The list may grow. */
export type CheckpointEvent =
  /** A write may or may not have happened, and nothing could tell which. */
  | (EventEnvelope<'write.in_doubt'> & {
      error: StepError;
      /** For a repeat of a `once` write: the first call, which is the one to settle, and its run if that is another. */
      first?: { runId?: string; callId?: string };
    })
  /** A doubt was cleared, by `reconcile` or by the attempt's late result. */
  | (EventEnvelope<'write.reconciled'> & { done: boolean })
  /** A resume passed over saved calls that the program no longer made. `callId` and `component` name the first. */
  | (EventEnvelope<'replay.diverged'> & { kind: CallKind; passedOver: number })
  /** An undo ran. `error` says why it failed. */
  | (EventEnvelope<'undo.finished'> & { error?: StepError })
  /** A rollback ended, whether or not every undo worked. */
  | (EventEnvelope<'run.rolled_back'> & { rollback: RollbackReport })
  /** A run kept crashing without progress, and the recovery queue gave up on it. */
  | (EventEnvelope<'run.set_aside'> & { message: string });
