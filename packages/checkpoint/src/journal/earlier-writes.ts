import type { Book } from './book.ts';
import { type Entry, isOfBody, labelOf, type WriteRecord } from './entry.ts';
import { unknownInputOf } from './format-1-writes.ts';
import type { ReplayProgress } from './replay-progress.ts';
import type { SkippedBodies } from './skipped-bodies.ts';

/** A write that is about to be sent for the first time, as far as its own place in the journal knows. */
export interface NewWrite extends Pick<WriteRecord, 'keyed'> {
  tool: string;
  key: string;
  path: string[];
  what: string;
  /** False if `what` misses a part of the input, so that an equal one proves nothing. */
  isExact: boolean;
}

/** A saved write that the new one may be. Without `why`, it has only moved, and the new call can take it over. */
export interface Twin {
  entry: Entry;
  why?: string;
}

/** The writes that earlier lives sent, found by what they were and not by where. */
export class EarlierWrites {
  readonly #book: Book;
  readonly #progress: ReplayProgress;
  readonly #bodies: SkippedBodies;
  /** Their keys: by `what` and by `keyed`, and by the key of each call around them. */
  readonly #index = new Map<string, string[]>();

  constructor(book: Book, earlier: readonly Entry[], progress: ReplayProgress, bodies: SkippedBodies) {
    this.#book = book;
    this.#progress = progress;
    this.#bodies = bodies;
    for (const entry of earlier) {
      if (!entry.write || !isOfBody(entry.path)) continue;
      for (const name of [entry.write.what, entry.write.keyed, ...entry.path]) {
        if (name && !this.#index.get(name)?.push(entry.key)) this.#index.set(name, [entry.key]);
      }
    }
  }

  /** What stands in the way of `write` now. That can change while other branches replay. */
  twinOf(write: NewWrite): Twin | undefined {
    if (this.#index.size === 0 || !isOfBody(write.path)) return undefined;
    const clearedAt = this.#book.getNote<number>(`cleared:${write.key}`) ?? 0;
    const equal = this.#unclaimed(write.what);
    const alike = [...this.#unclaimed(write.keyed), ...this.#unclaimed(unknownInputOf(write.tool))];
    const twins = [...new Set([...equal, ...alike])].flatMap(
      (entry) => (entry.ended > clearedAt && this.#compare(entry, write, equal.includes(entry))) || [],
    );
    return twins.find(({ why }) => !why) ?? twins[0];
  }

  /** True for a write of an earlier life that no call of this one has accounted for. */
  isLoose(entry: Entry): boolean {
    return this.#unclaimed(entry.write?.what).includes(entry) && !this.#finishedAround(entry);
  }

  /** Files a saved write, and the calls inside it, under the call that makes it now. */
  move(entry: Entry, { key, path }: NewWrite, slot: string): Entry {
    for (const inner of [...this.#book.entries.values()]) {
      if (!inner.path.includes(entry.key)) continue;
      this.#book.amend({ ...inner, path: [...path, key, ...inner.path.slice(entry.path.length + 1)] });
    }
    const moved = { ...entry, key, path, write: { ...(entry.write as WriteRecord), slot, passedOver: undefined } };
    this.#book.remove(entry.key);
    this.#book.amend(moved);
    return moved;
  }

  /** Forgets a call. If it was a write, it is now meant to be sent from where it is, though it equals writes made so far. */
  clear(key: string): void {
    if (this.#book.entries.get(key)?.write) this.#book.setNote(`cleared:${key}`, this.#book.savedTick());
    this.#book.remove(key);
  }

  /** A call ran to its end, so the saved writes inside it that it did not make must be somewhere else now. */
  finished(key: string): void {
    if (this.#index.size === 0) return;
    for (const entry of this.#unclaimed(key)) {
      if (entry.write && !entry.write.passedOver && !this.#progress.skippedWith(entry))
        this.#book.amend({ ...entry, write: { ...entry.write, passedOver: true } });
    }
  }

  #unclaimed(name: string | undefined): Entry[] {
    const keys = (name !== undefined && this.#index.get(name)) || [];
    return keys.flatMap((key) => (!this.#progress.hasMade(key) && this.#book.entries.get(key)) || []);
  }

  #finishedAround({ path, write }: Entry): Entry | undefined {
    if (write?.passedOver) return undefined;
    return path.map((key) => this.#book.entries.get(key)).find((around) => around && around.state !== 'started');
  }

  #compare(entry: Entry, write: NewWrite, hasSameInput: boolean): Twin | undefined {
    const hasOtherKey = write.keyed !== undefined && write.keyed !== entry.write?.keyed;
    if (hasOtherKey && entry.write?.keyed) return undefined;
    const skipped = !entry.write?.passedOver && this.#book.entries.get(this.#progress.skippedWith(entry) ?? '');
    if (skipped) {
      const why = hasSameInput && !hasOtherKey && this.#bodies.doubt(entry, skipped, write.path);
      return why ? { entry, why: `inside ${labelOf(skipped)} (call ${skipped.key}), which ${why}` } : undefined;
    }
    const finished = this.#finishedAround(entry);
    // Its saved result may yet be replayed, and then the program would be one write short.
    if (finished)
      return { entry, why: `inside ${labelOf(finished)} (call ${finished.key}), which this resume has not come to` };
    if (hasSameInput && write.isExact) return { entry };
    return { entry, why: 'in another place, with an input that cannot be shown to be the same' };
  }
}
