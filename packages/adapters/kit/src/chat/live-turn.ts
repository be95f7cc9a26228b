import { randomUUID } from 'node:crypto';
import { MAX_VALUE_BYTES } from '@evenkeel/checkpoint';
import { type ErrorReason, PermanentError } from '@evenkeel/core';
import type { HeldTurn } from '@evenkeel/runtime';
import {
  ATTEMPT_NOTE,
  type Attempt,
  type Ending,
  LIFE_NOTE,
  type Life,
  partNote,
  type TurnRecord,
  type TurnView,
} from './saved-turn.ts';

/** How far a reader in another request lags behind. It also bounds a reply's writes to the store. */
export const SAVE_EVERY_MS = 250;

/** A turn that this request is running. Its own reader follows it in memory, and any other through the store. */
export class LiveTurn implements TurnView {
  attempt: Attempt;
  readonly life: Life = { id: randomUUID(), parts: 0, approvals: [] };
  readonly records: TurnRecord[] = [];
  ending: Ending | undefined;
  /** Wakes the reader. */
  onChange: (() => void) | undefined;
  #held: HeldTurn | undefined;
  #saved = 0;
  #chars = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(attempt: Attempt) {
    this.attempt = attempt;
  }

  /** `saved` is the attempt that the run holds. It stands, since another request may have just started it. */
  async begin(held: HeldTurn, saved: Attempt | undefined): Promise<void> {
    this.#held = held;
    this.attempt = saved ?? this.attempt;
    held.setNotes({ [LIFE_NOTE]: this.life, ...(!saved && { [ATTEMPT_NOTE]: this.attempt }) });
    await held.save();
  }

  add(record: TurnRecord): void {
    if (this.life.isOver) return;
    const text = JSON.stringify(record);
    this.#chars += text.length;
    if (this.#chars > MAX_VALUE_BYTES)
      throw new PermanentError('The reply is over the limit of 32 MiB, as it is stored.', { reason: 'too_large' });
    // A copy, so that every reader gets the same, whatever happens to the object afterwards.
    this.records.push(JSON.parse(text));
    this.#timer ??= setTimeout(() => {
      this.#note();
      // The run hears of a store that has failed through its session.
      this.#held?.save().catch(() => {});
    }, SAVE_EVERY_MS);
    this.onChange?.();
  }

  /** The body has settled. The rest is saved with the run's end. */
  settle(failure?: ErrorReason): void {
    Object.assign(this.life, { isOver: true, failure });
    this.#note();
  }

  end(ending: Ending): void {
    this.ending = ending;
    this.onChange?.();
  }

  #note(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#held?.setNotes({ [partNote(this.life.parts++)]: this.records.slice(this.#saved), [LIFE_NOTE]: this.life });
    this.#saved = this.records.length;
  }
}
