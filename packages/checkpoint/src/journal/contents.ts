import * as z from 'zod';
import type { Store } from '../store.ts';
import { type Entry, readEntry } from './entry.ts';
import { readRecord } from './read-record.ts';

/** No call's key has a colon. */
export const NOTE_PREFIX = 'note:';

/** Everything saved in one run. */
export interface Contents {
  /** In the order in which they ended. */
  entries: Entry[];
  /** Small facts that are saved along with the calls, such as what has been spent. */
  notes: Map<string, unknown>;
}

export async function loadContents(store: Store, runId: string): Promise<Contents> {
  const contents: Contents = { entries: [], notes: new Map() };
  for (const { key, body } of await store.getEntries(runId)) {
    if (!key.startsWith(NOTE_PREFIX)) contents.entries.push(readEntry(runId, key, body));
    else {
      const what = `Entry ${key} of run ${JSON.stringify(runId)}`;
      contents.notes.set(
        readRecord(z.string(), key.slice(NOTE_PREFIX.length), what),
        readRecord(z.unknown(), body, what),
      );
    }
  }
  contents.entries.sort((a, b) => a.ended - b.ended);
  return contents;
}

/** One note, without the rest of the journal where the store can tell them apart. */
export async function loadNote(store: Store, runId: string, name: string): Promise<unknown> {
  const wanted = NOTE_PREFIX + JSON.stringify(name);
  const entry = (await store.getEntries(runId, wanted)).find(({ key }) => key === wanted);
  return entry && readRecord(z.unknown(), entry.body, `Entry ${wanted} of run ${JSON.stringify(runId)}`);
}
