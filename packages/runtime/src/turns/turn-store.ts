import type { Store } from '@evenkeel/checkpoint';
import type { Options } from '@evenkeel/core';
import type { Host } from '../host.ts';
import { CANCEL, loadContents, loadNote, openSession } from '../journal.ts';
import { openRun } from '../run/open-run.ts';
import type { RunBody, RunResult } from '../run/types.ts';
import { forgetFrom } from '../runs/editing.ts';
import type { StoredRuns } from '../runs/runs.ts';

/** The host behind each keel's `runs`. */
export const hosts: WeakMap<StoredRuns, Host> = new WeakMap();

/** Given the run's notes and its counter, gives the notes to set, or undefined to leave the run as it is. */
type Amend = (getNote: (name: string) => unknown, tick: number) => Record<string, unknown> | undefined;

/** What a chat needs of the runs that answer its turns, from outside them. */
export class TurnStore {
  readonly store: Store;
  readonly #host: Host;

  constructor(owner: string, keel: { runs: StoredRuns }) {
    const host = hosts.get(keel?.runs);
    if (!host) throw new TypeError(`${owner}: keel must come from createKeel(), of the same copy of evenkeel`);
    this.#host = host;
    this.store = host.store;
  }

  /** As `keel.run`, for a run that nothing else may resume. */
  run<Value>(options: Options, body: RunBody<Value>): Promise<RunResult<Value>> {
    return openRun(this.#host, options, body, true);
  }

  async notes(id: string): Promise<Map<string, unknown>> {
    return (await loadContents(this.store, id)).notes;
  }

  note(id: string, name: string): Promise<unknown> {
    return loadNote(this.store, id, name);
  }

  /**
   * Makes a run ready to go on, even a completed one, and changes its notes in the same write. With `forget` it keeps
   * only its writes and its spend. Resolves to whether `amend` went ahead, and rejects with `busy` while the run is held.
   */
  async reopen(id: string, forget: boolean, amend: Amend): Promise<boolean> {
    const { clock, listener: onEvent } = this.#host;
    const { session } = await openSession(this.store, id, { clock, onEvent });
    try {
      const notes = amend((name) => session.getNote(name), session.tick());
      if (!notes) return false;
      if (forget) forgetFrom(session, {});
      for (const [name, note] of Object.entries(notes)) session.setNote(name, note);
      // A cancel that came too late for the old attempt is not meant for the new one.
      await session.inbox.read();
      session.inbox.take(CANCEL);
      await session.close('closed', { usage: session.data.ending.usage });
      return true;
    } finally {
      await session.abandon();
    }
  }
}
