import type { NextStep } from './explain/next-step.ts';

/** The headline of each kind of alert. */
export const ALERT_TITLES = {
  fatal: 'Fatal error',
  retries_exhausted: 'Retries ran out',
  breaker_opened: 'Breaker opened',
  outage: 'Outage',
  loop: 'Stopped in a loop',
  budget: 'Budget ran out',
  budget_warning: 'Budget running low',
  in_doubt: 'Write in doubt',
  run_failed: 'Run failed',
  undo_failed: 'Undo failed',
} as const;

/** The list may grow. */
export type AlertKind = keyof typeof ALERT_TITLES;

/** Something that needs a person. Plain JSON, with secrets removed. */
export interface Alert {
  /** The same on every attempt to deliver this alert. */
  id: string;
  kind: AlertKind;
  /** One line, fit for a subject. */
  title: string;
  /** What the latest occurrence said. It may quote a tool, so show it only as text. */
  message: string;
  /** A few words that are the same for all runs with this trouble, such as `chat: key refused (401)`. */
  cause?: string;
  /** What a person can do. Its commands name the run of the latest occurrence. */
  next?: NextStep[];
  /** The error's reason, the kind of loop, or the limit that was reached. */
  reason?: string;
  component?: string;
  agent?: string;
  tenant?: string;
  /** The first 20 runs concerned. */
  runIds: string[];
  /** How many occurrences this alert stands for. */
  count: number;
  /** Milliseconds since the Unix epoch. */
  firstAt: number;
  lastAt: number;
}

/** Delivers one alert, and throws or rejects if it could not. `signal` aborts when the attempt's time is up. */
export type AlertReceiver = (alert: Alert, context: { signal: AbortSignal }) => unknown;

/** An alert as plain text, for the body of an e-mail or a chat message. */
export function formatAlert({
  title,
  message,
  cause,
  next = [],
  reason,
  agent,
  tenant,
  runIds,
  lastAt,
}: Alert): string {
  const facts = {
    Cause: cause,
    Reason: reason,
    [runIds.length > 1 ? 'Runs' : 'Run']: runIds.join(', '),
    Agent: agent,
    Tenant: tenant,
    Time: new Date(lastAt).toISOString(),
  };
  const lines = Object.entries(facts).flatMap(([label, fact]) => (fact ? `${label}: ${fact}` : []));
  const steps = next.map(({ advice, command }) => (command ? `${advice}\n  ${command}` : advice));
  return [title, message, steps.join('\n'), lines.join('\n')].filter(Boolean).join('\n\n');
}
