import type { EventEnvelope, StopCause } from '@evenkeel/core';

/** The fields that this package reads from the other layers' events. Which of them an event has depends on its type. */
export interface ObservedEvent extends EventEnvelope {
  parentCallId?: string;
  tenant?: string;
  status?: string;
  reason?: string;
  message?: string;
  error?: { kind?: string; reason?: string; status?: number; message: string };
  cause?: StopCause;
  first?: { runId?: string; callId?: string };
  /** A call's kind, or a loop's. */
  kind?: string;
  action?: string;
  shadow?: boolean;
  /** The call may yet wait for its dependency and finish. */
  heal?: boolean;
  /** Why retries ended. */
  why?: string;
  /** The budget limit that was reached. */
  limit?: string;
  budgetId?: string;
  used?: number;
  max?: number;
  /** Present on a warning whose threshold the user has set. */
  warnAt?: number;
}
