import { AgentError, read, redact, type StopCause, type StopReason } from '@evenkeel/core';
import { toStepError } from '../journal.ts';

/** The call that led to a stop. */
type StopPlace = Pick<StopCause, 'component' | 'callId' | 'runId'>;

export interface StopDetails {
  resumeAt?: number;
  cause?: unknown;
  place?: StopPlace;
}

/** What a guarded call rejects with once its run or sub-agent has stopped, and the reason of `run.signal`. */
export class RunStoppedError extends AgentError {
  override name = 'RunStoppedError';
  readonly stopReason: StopReason;
  /** When another try has a chance, where that is known. */
  readonly resumeAt: number | undefined;
  /** The call that led to the stop, where one did. */
  readonly place: StopPlace | undefined;

  constructor(stopReason: StopReason, message: string, options: StopDetails = {}) {
    // To every layer a stop is a cancellation: it passes through them and counts against nothing.
    super(redact(message), { reason: 'cancelled', ...(options.cause !== undefined && { cause: options.cause }) });
    this.stopReason = stopReason;
    this.resumeAt = options.resumeAt;
    this.place = options.place;
  }
}

/** What lay behind a stop, as it is saved and reported. Nothing lies behind a wait or a cancel. */
export function causeOf({ stopReason, place, cause }: RunStoppedError): StopCause | undefined {
  if (stopReason === 'waiting' || stopReason === 'cancelled') return undefined;
  const text = (name: string): string | undefined => {
    const field = read(cause, name);
    return typeof field === 'string' ? field : undefined;
  };
  const about = { ...place, budgetId: text('budgetId'), limit: text('limit'), loop: text('loop') };
  if (!(cause instanceof AgentError)) return about;
  // A status that was read from a foreign error may be anything, and a saved run must open again.
  const status = Number.isInteger(cause.status) ? cause.status : undefined;
  return { ...about, reason: cause.reason, status, message: toStepError(cause).message };
}
