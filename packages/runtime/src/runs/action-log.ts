import { randomUUID } from 'node:crypto';
import type { Store, StoredRun } from '@evenkeel/checkpoint';
import * as z from 'zod';
import { postMessage, readMessage, readRecord, runLabel, type Session } from '../journal.ts';

/** Something that was done to a run from outside it. */
export interface RecordedAction {
  /** As in `ActionRequest`, or `restart`. The list may grow. */
  type: string;
  at: number;
  /** Who did it, if `runs.act` was told. */
  by?: string;
  /** The action's other fields, without secrets and cut short. */
  details: Record<string, unknown>;
  /** How the run stood before. */
  was: { status: string; reason?: string; message?: string };
}

// An action that takes the lease is saved in a note, along with its change. One that does not is left in the inbox.
const ACTIONS_NOTE = 'actions';
const MESSAGE_PREFIX = 'action:';
const FORMAT = 1;

const recordSchema = z.object({
  type: z.string(),
  at: z.number(),
  by: z.string().optional(),
  details: z.record(z.string(), z.unknown()),
  was: z.object({ status: z.string(), reason: z.string().optional(), message: z.string().optional() }),
});

export function noteAction(session: Session, action: RecordedAction): void {
  session.setNote(ACTIONS_NOTE, [...(session.getNote<unknown[]>(ACTIONS_NOTE) ?? []), { format: FORMAT, ...action }]);
}

export async function postAction(store: Store, runId: string, action: RecordedAction): Promise<void> {
  const body = JSON.stringify({ format: FORMAT, ...action });
  // The action has been done. A caller who was told otherwise might do it twice.
  await postMessage(store, runId, MESSAGE_PREFIX + randomUUID(), body).catch(() => {});
}

/** Oldest first. A record in a later format is passed over. */
export async function loadActions(
  store: Store,
  run: StoredRun,
  notes: Map<string, unknown>,
): Promise<RecordedAction[]> {
  const inbox = run.inboxVersion > 0 ? await store.getInbox(run.id) : [];
  const posted = [...inbox]
    .filter(([name]) => name.startsWith(MESSAGE_PREFIX))
    .map(([name, text]) =>
      readRecord(z.unknown(), readMessage(run.id, name, text).body, `An action on ${runLabel(run.id)}`),
    );
  return [...posted, ...((notes.get(ACTIONS_NOTE) as unknown[] | undefined) ?? [])]
    .filter((record) => (record as { format?: number } | null)?.format === FORMAT)
    .flatMap((record) => recordSchema.safeParse(record).data ?? [])
    .sort((a, b) => a.at - b.at);
}
