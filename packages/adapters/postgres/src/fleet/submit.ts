import { randomUUID } from 'node:crypto';
import { CheckpointError } from '@evenkeel/checkpoint';
import { checkIdentity, openSession, readRunData, runLabel, type Session } from '@evenkeel/checkpoint/internal';
import { checkOptions, checkValue, is, systemClock } from '@evenkeel/core';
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

const BEYOND_RETRY = ['completed', 'rolling_back', 'rolled_back'];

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
    await (created ? makeDue(fleet, session) : session.abandon());
    return { id, created };
  } catch (error) {
    const lostRace = error instanceof CheckpointError && error.code === 'busy' && (await isKnown());
    if (lostRace) return { id, created: false };
    throw error;
  }
}

export async function retryRun(fleet: FleetContext, id: string): Promise<void> {
  checkValue('fleet.retry', 'id', id, is.string);
  const { session, run } = await openSession(fleet.store, id, { clock: systemClock });
  if (!BEYOND_RETRY.includes(run.status)) return makeDue(fleet, session);
  await session.abandon();
  const message = `${runLabel(id)} is ${run.status.replace('_', ' ')}, so it cannot be retried.`;
  throw new CheckpointError('wrong_state', message);
}

async function makeDue(fleet: FleetContext, session: Session): Promise<void> {
  await session.close('closed', { usage: session.data.ending.usage }, systemClock.now());
  try {
    const run = await findRun(fleet, session.id);
    if (run?.status === 'closed') await fleet.queue.add([run]);
  } catch (error) {
    // The run is saved, so the next sweep queues it.
    fleet.report(error);
  }
}
