import type { Wait } from '@evenkeel/core';
import type { Session } from '../journal.ts';

export const WAITS_NOTE = 'waits';

/** The calls of a run that are held back for one reason. `since` is that of the one that has waited longest. */
export interface WaitingCalls extends Wait {
  calls: number;
}

/** Keeps a note in the journal of what a run's calls are waiting for, so that another process can show it. */
export class Waits {
  /** Hears why the call that has waited longest is held back. */
  onChange: ((why: Wait['why'] | undefined) => void) | undefined;
  readonly #session: Session;
  readonly #waits = new Set<Wait>();
  #isSaveDue = false;

  constructor(session: Session) {
    this.#session = session;
    // A crash leaves the note of the life that it ended.
    if (session.getNote<WaitingCalls[]>(WAITS_NOTE)?.length) session.setNote(WAITS_NOTE, []);
  }

  show(wait: Wait): () => void {
    this.#waits.add(wait);
    this.#saveSoon();
    return () => {
      if (this.#waits.delete(wait)) this.#saveSoon();
    };
  }

  /** Calls mostly start and stop waiting together, and then share one write. */
  #saveSoon(): void {
    this.onChange?.(this.#waits.values().next().value?.why);
    if (this.#isSaveDue) return;
    this.#isSaveDue = true;
    setImmediate(() => {
      this.#isSaveDue = false;
      if (this.#session.broken || this.#session.status !== 'running') return;
      const groups = Map.groupBy(this.#waits, ({ why, component }) => `${why} ${component}`).values();
      const note = Array.from(groups, (waits) => ({
        ...waits.reduce((a, b) => (b.since < a.since ? b : a)),
        calls: waits.length,
      }));
      this.#session.setNote(WAITS_NOTE, note);
      // The run hears of a store that has failed through its session.
      this.#session.save(false).catch(() => {});
    });
  }
}
