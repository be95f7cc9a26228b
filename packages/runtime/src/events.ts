import type { ComponentError, EventEnvelope, Outcome, StopCause, StopReason } from '@evenkeel/core';
import type { ErrorRecord } from '@evenkeel/errors';
import type { CallKind, CheckpointEvent, Usage } from './journal.ts';

type RunEvent<Limits> =
  | (EventEnvelope<'run.started'> & {
      resumed: boolean;
      /** 1 for the run's first start, and one more for each resume. */
      life?: number;
      /** When the run was first saved. It tells apart runs that have the same id. */
      createdAt?: number;
      /** The start of the run's input, without secrets. */
      input?: unknown;
      goal?: string;
      tenant?: string;
      limits: Limits;
      loopGuard: boolean;
    })
  /** `failed`: the body threw, or the store failed. */
  | (EventEnvelope<'run.finished'> & {
      status: 'completed' | 'stopped' | 'failed';
      reason?: StopReason;
      message?: string;
      cause?: StopCause;
      waitingFor?: string[];
      resumeAt?: number;
      error?: ErrorRecord;
      usage: Usage;
      durationMs: number;
    })
  | (EventEnvelope<'run.wrap_up_failed'> & { error: ErrorRecord });

/** `component` is the call's name. */
interface AboutCall {
  kind: CallKind;
  /** The call that this one was made inside. */
  parentCallId?: string;
}

export interface CallStart {
  /** A tool's, without secrets. A model's is left out, as it repeats the whole conversation. */
  input?: unknown;
  /** For a model: its `model` option, or else the name in its input. */
  model?: string;
  provider?: string;
}

/** What a call ended with. `value` is a copy without secrets, cut where it is large. */
export interface CallEnd {
  /** A tool's own status. Otherwise `ok` or `failed`, or `stopped` when a stop or a cancel ended the call. */
  status: Outcome['status'] | 'stopped';
  value?: unknown;
  errors?: ComponentError[];
  suggestion?: string;
  /** What was thrown. */
  error?: ErrorRecord;
  /** Why a sub-agent stopped. */
  reason?: StopReason;
}

type CallEvent<Charge> =
  | (EventEnvelope<'call.started'> & AboutCall & CallStart)
  /** For a stream, sent when it ends. `usage` adds up the call's own attempts. */
  | (EventEnvelope<'call.finished'> & AboutCall & CallEnd & { usage?: Charge; durationMs: number })
  /** The journal answered, and nothing ran. */
  | (EventEnvelope<'call.replayed'> & AboutCall)
  /** Something that needs a person, whether or not a fallback then served the call. */
  | (EventEnvelope<'call.fatal'> & { error: ErrorRecord });

/** What runs, calls and the journal report. The budget layer gives `Limits` and `Charge` their shape. */
export type RuntimeEvent<Limits = object, Charge = object> = RunEvent<Limits> | CallEvent<Charge> | CheckpointEvent;
