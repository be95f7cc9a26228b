import type { Store, StoredRun } from '@evenkeel/checkpoint';
import { systemClock } from '@evenkeel/core';
import { Claim, claimId, type Entry, loadContents, readRunData, type Session } from '../journal.ts';
import { isUndone } from '../runs/undone.ts';

/** The call that gave an input to a `once` tool first. */
export interface FirstWrite {
  /** Undefined if its run has been deleted. */
  entry: Entry | undefined;
  /** Set if it is in another run of the thread. */
  runId?: string;
}

export const isDone = (first: FirstWrite | undefined): boolean => !!first && first.entry?.write?.state !== 'doubt';

/** A run's `once` writes, by the hash of their input. One that was undone has no entry. */
async function onceWritesOf(store: Store, runId: string): Promise<Map<string, Entry | undefined>> {
  const { entries } = await loadContents(store, runId);
  const book = { entries: new Map(entries.map((entry) => [entry.key, entry])) };
  const found = new Map<string, Entry | undefined>();
  for (const entry of entries) {
    for (const once of [entry.write?.once, entry.write?.routeOnce]) {
      if (once) found.set(once, isUndone(book, entry) ? undefined : entry);
    }
  }
  return found;
}

/** The write behind a claim, unless it is this run's own, or it never happened, or it was undone. */
export async function claimedWrite(
  { store, id }: { store: Store; id: string },
  { by }: Claim,
  once: string,
): Promise<FirstWrite | undefined> {
  if (by?.deleted) return { runId: by.runId, entry: undefined };
  if (!by || by.runId === id) return undefined;
  const entry = (await onceWritesOf(store, by.runId)).get(once);
  return entry && { runId: by.runId, entry };
}

/** Whether a write with this `once` hash has happened in the run or, with `inThread`, in another run of its thread. */
export async function hasHappened(
  session: Session,
  once: string,
  inThread: boolean,
  signal: AbortSignal,
): Promise<boolean> {
  const own = session.firstWriteOf(once);
  if (own) return isDone({ entry: own });
  if (!inThread) return false;
  const claim = await Claim.take(session.store, claimId(session.data, once), session.options, signal);
  try {
    return isDone(await claimedWrite(session, claim, once));
  } finally {
    await claim.release();
  }
}

/** Before a run is deleted, notes in its claims which of its writes stand, and removes the others. */
export async function handOverClaims(store: Store, run: StoredRun): Promise<void> {
  const data = readRunData(run);
  if (data.thread === undefined) return;
  for (const [once, entry] of await onceWritesOf(store, run.id)) {
    const claim = await Claim.take(store, claimId(data, once), { clock: systemClock });
    try {
      if (claim.by?.runId !== run.id) continue;
      await claim.assign(entry?.write?.state === 'done' ? { runId: run.id, deleted: true } : undefined);
    } finally {
      await claim.release();
    }
  }
}
