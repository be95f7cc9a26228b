import { randomUUID } from 'node:crypto';
import { CheckpointError } from '@evenkeel/checkpoint';
import { checkOptions, checkValue, is, systemClock } from '@evenkeel/core';
import { checkIdentity, openSession, readRunData } from '../journal.ts';
import { type FleetContext, findRun } from './context.ts';

export interface Submission {
  /** A known id is not run again, and is refused if its `input` or `tenant` differs. Default: a fresh one. */
  id?: string;
  /** The handler gets it as `input`, and the body as `run.input`. */
  input?: unknown;
  /** As for `keel.run`. */
  tenant?: string;
  /** The conversation that the run is a turn of, as for `keel.run`. */
  thread?: string;
}

export async function submitRun(
  fleet: FleetContext,
  submission: Submission,
): Promise<{ id: string; created: boolean }> {
  checkOptions('fleet.submit', submission, { id: is.string, input: is.anything, tenant: is.string, thread: is.text });
  const { id = randomUUID() } = submission;

  const isKnown = async (): Promise<boolean> => {
    const known = await fleet.store.getRun(id);
    if (known) checkIdentity(id, readRunData(known), submission);
    return known !== undefined;
  };

  if (await isKnown()) return { id, created: false };
  try {
    const { session, created } = await openSession(fleet.store, id, { clock: systemClock }, submission);
    await (created ? session.handBack().then(() => enqueue(fleet, id)) : session.abandon());
    return { id, created };
  } catch (error) {
    const lostRace = error instanceof CheckpointError && error.code === 'busy' && (await isKnown());
    if (lostRace) return { id, created: false };
    throw error;
  }
}

export async function retryRun(fleet: FleetContext, id: string): Promise<void> {
  checkValue('fleet.retry', 'id', id, is.string);
  await fleet.runs.retry(id);
  await enqueue(fleet, id);
}

async function enqueue(fleet: FleetContext, id: string): Promise<void> {
  try {
    const run = await findRun(fleet, id);
    if (run?.status === 'closed' && !run.isTurn) await fleet.queue.add([run]);
  } catch (error) {
    // The run is saved, so the next sweep queues it.
    fleet.report(error);
  }
}
