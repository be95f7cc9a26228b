import { checkOptions, is, systemClock } from '@evenkeel/core';
import { redact } from '@evenkeel/errors';
import { isDeadLetter, type RunInfo } from '@evenkeel/runtime';
import { openSession, runLabel } from '../journal.ts';
import { type FleetContext, findRun } from './context.ts';
import { stampOf, type Ticket } from './queue.ts';

export interface DeadLetterOptions {
  /** The most runs to return. Default: 100. */
  limit?: number;
  /** The last run of the previous page, to get the next page. */
  after?: Pick<RunInfo, 'id' | 'createdAt'>;
}

export async function listDeadLetters({ runs }: FleetContext, options: DeadLetterOptions): Promise<RunInfo[]> {
  checkOptions('fleet.deadLetters', options, { limit: is.integer(1), after: is.object });
  return runs.list({ ...options, deadLetter: true });
}

export function alertIfDead(fleet: FleetContext, run: RunInfo): void {
  if (!isDeadLetter(run)) return;
  const { id: runId, status, reason = status, message = '' } = run;
  fleet.emit({ type: 'fleet.dead_letter', runId, reason, message: redact(message) });
}

/** Sets aside the run of a job that has used up its attempts, unless the run has moved on without that job. */
export async function giveUp(fleet: FleetContext, { runId, stamp, lastError }: Ticket): Promise<void> {
  const seen = await findRun(fleet, runId);
  if (!seen || (seen.status !== 'failed' && stampOf(seen) !== stamp)) return;
  const { session, run } = await openSession(fleet.store, runId, { clock: systemClock });
  if (run.updatedAt !== seen.updatedAt) return session.abandon();

  const why = seen.status === 'failed' ? seen.message : (lastError ?? 'Its worker stopped responding.');
  const message = `${runLabel(runId)} failed on every attempt, and was set aside. ${why}`;
  // Half-undone work must not be resumed as if it stood.
  const status = run.status === 'rolling_back' ? 'rolled_back' : 'set_aside';
  await session.close(status, { usage: session.data.ending.usage, message });
  fleet.emit({ type: 'fleet.dead_letter', runId, reason: status, message: redact(message) });
}
