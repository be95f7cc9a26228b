export const STOP_REASONS = ['loop', 'budget', 'fatal', 'unavailable', 'in_doubt', 'waiting', 'cancelled'] as const;

/** Why a run stopped. The list may grow. */
export type StopReason = (typeof STOP_REASONS)[number];

/** What lay behind a stop or a failure. Each field is there only where it applies. */
export interface StopCause {
  /** The tool, model or fallback. */
  component?: string;
  /** The error's reason, such as `auth`. */
  reason?: string;
  /** The error's HTTP status. */
  status?: number;
  /** What the error said, with secrets removed. */
  message?: string;
  /** The budget that refused a call: `run` for the run's own. Absent when the refusal came from a server. */
  budgetId?: string;
  /** The limit of that budget, such as `usd`. */
  limit?: string;
  /** The kind of loop, such as `repeat`. */
  loop?: string;
  /** The write that is in doubt, and its run if that is an earlier one of the thread. */
  callId?: string;
  runId?: string;
}
