import type { Book } from './book.ts';
import type { Entry } from './entry.ts';

const MAX_TIMES = 2;
/** The tick at which the latest reply ended that a call has followed. Replies reach the body in that order. */
const FOLLOWED_NOTE = 'followed';

/** A model's reply that makes the body throw would do so on every resume, so it is asked for again. */
export class SuspectReplies {
  readonly #book: Book;
  /** The replies that the body has been given since a call last began, and whether each was replayed. */
  readonly #latest = new Map<Entry, boolean>();

  constructor(book: Book) {
    this.#book = book;
  }

  handed(reply: Entry, replayed: boolean): void {
    this.#latest.set(reply, replayed);
  }

  callBegan(): void {
    if (this.#latest.size === 0) return;
    for (const reply of this.#latest.keys())
      if (!this.#isFollowed(reply)) this.#book.setNote(FOLLOWED_NOTE, reply.ended);
    this.#latest.clear();
  }

  isDue(reply: Entry): boolean {
    return reply.askedAgain?.due === true && !this.#isFollowed(reply);
  }

  /** The body has thrown on a resume of a run that had thrown before. */
  blame(): void {
    if (this.#latest.size === 0) return;
    const entries = [...this.#book.entries.values()];
    for (const [reply, replayed] of this.#latest) {
      const times = reply.askedAgain?.times ?? 0;
      if (!replayed || reply.final || times >= MAX_TIMES || this.#isFollowed(reply)) continue;
      // A journal from before the note shows only the calls that were saved.
      const follows = ({ began, key, kind }: Entry): boolean =>
        began > reply.ended && kind !== 'check' && !reply.path.includes(key);
      if (this.#book.entries.has(reply.key) && !entries.some(follows))
        this.#book.amend({ ...reply, askedAgain: { times: times + 1, due: true } });
    }
  }

  #isFollowed({ ended }: Entry): boolean {
    return ended <= (this.#book.getNote<number>(FOLLOWED_NOTE) ?? 0);
  }
}
