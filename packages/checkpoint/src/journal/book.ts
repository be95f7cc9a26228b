import type { Entry, Named } from './entry.ts';
import type { RunData } from './run-data.ts';

/** The calls that are running, by key, and the tick at which each began in this life. */
export type RunningCalls = Map<string, { call: Named; began: number }>;

/** What the parts of a session need of it. */
export interface Book {
  readonly entries: ReadonlyMap<string, Entry>;
  readonly running: Readonly<RunningCalls>;
  readonly data: RunData;
  getNote<Note>(name: string): Note | undefined;
  setNote(name: string, note: unknown): void;
  /** Changes an entry that has been saved. That is no progress of the run. */
  amend(entry: Entry): void;
  remove(key: string): void;
  tick(): number;
  /** A tick that no later life gives out again, once the next save is made. */
  savedTick(): number;
}
