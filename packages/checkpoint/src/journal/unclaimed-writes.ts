import { sleep, systemClock } from '@evenkeel/core';
import { CheckpointError } from '../checkpoint-error.ts';
import type { RunningCalls } from './book.ts';
import type { Twin } from './earlier-writes.ts';
import { type Entry, labelOf } from './entry.ts';

const POLL_MS = 10;
/** A branch that waits for the new write itself would otherwise keep it waiting for good. */
const MAX_GRACE_PERIODS = 120;

/**
 * The saved writes that replay has not come to yet. While one is left, a new write in its slot is probably the same
 * write with a changed input, and must not run.
 */
export class UnclaimedWrites {
  readonly #graceMs: number;
  readonly #bySlot = new Map<string, Map<string, Entry>>();
  /** By the write's own key, and by the key of each call that encloses it. */
  readonly #byKey = new Map<string, Entry[]>();
  readonly #running: RunningCalls;
  readonly #waiting = new Set<string[]>();
  #activity = 0;
  #hasWaitedOut = false;

  constructor(running: RunningCalls, graceMs: number) {
    this.#running = running;
    this.#graceMs = graceMs;
  }

  add(entry: Entry): void {
    if (!entry.write) return;
    const { slot } = entry.write;
    this.#bySlot.set(slot, (this.#bySlot.get(slot) ?? new Map()).set(entry.key, entry));
    for (const key of [...entry.path, entry.key]) {
      const under = this.#byKey.get(key);
      if (under) under.push(entry);
      else this.#byKey.set(key, [entry]);
    }
  }

  /** A replayed call accounts for itself and for every write inside it. */
  replayed(key: string): void {
    this.#activity++;
    for (const entry of this.#byKey.get(key) ?? []) this.#claim(entry);
  }

  started(intent: Entry | undefined): void {
    if (intent) this.#claim(intent);
  }

  ended(): void {
    this.#activity++;
  }

  #claim({ key, write }: Entry): void {
    if (write) this.#bySlot.get(write.slot)?.delete(key);
  }

  /**
   * Waits while a saved write may be the new one: `findTwin` names one, or its slot has one. Once every other branch has
   * been quiet for the grace period, hands `takeOver` a twin that has only moved, and otherwise rejects.
   */
  async admit(
    { slot, path, signal }: { slot: string; path: string[]; signal: AbortSignal | undefined },
    findTwin: () => Twin | undefined,
    takeOver: (twin: Entry) => void,
  ): Promise<void> {
    try {
      for (let [waitedMs, quietMs] = [0, 0]; ; waitedMs += POLL_MS) {
        const twin = findTwin();
        const changed = this.#bySlot.get(slot)?.values().next().value;
        if (!twin && !changed) return;
        this.#waiting.add(path);
        const hasMoved = twin && !twin.why;
        // A deploy that moves one write may move hundreds, and the other branches have had their time.
        const graceMs = hasMoved && this.#hasWaitedOut ? 0 : this.#graceMs;
        if (quietMs > graceMs || waitedMs > (this.#graceMs + POLL_MS) * MAX_GRACE_PERIODS) {
          if (!hasMoved) throw twin ? repeat(twin) : mismatch(changed as Entry);
          this.#hasWaitedOut = true;
          // In the same turn, so that no other call can find it too.
          return takeOver(twin.entry);
        }
        const before = this.#activity;
        // Other branches take real time, whatever clock the run has.
        await sleep(POLL_MS, systemClock, signal);
        quietMs = this.#activity === before && !this.#othersAreRunning() ? quietMs + POLL_MS : 0;
      }
    } finally {
      this.#waiting.delete(path);
    }
  }

  #othersAreRunning(): boolean {
    const heldUp = new Set([...this.#waiting].flat());
    return [...this.#running.keys()].some((key) => !heldUp.has(key));
  }
}

function mismatch(saved: Entry): CheckpointError {
  return new CheckpointError(
    'replay_mismatch',
    `Refused a new call of ${labelOf(saved)}: this run already made that write with another input (call ${saved.key}), ` +
      'so it could happen twice. Make the input the same as before, by saving what changes (the time, a random id) ' +
      'in a step, or restart the run from that call to send it again.',
  );
}

function repeat({ entry, why }: Twin): CheckpointError {
  return new CheckpointError(
    'replay_mismatch',
    `Refused a new call of ${labelOf(entry)}, since it could happen twice: this run already made that write ` +
      `(call ${entry.key}) ${why}. If it is the same write, restart the run from the call that it was inside: finished ` +
      'writes are kept, and replay where they now sit. If it is meant to happen again, give the new call a `key`.',
  );
}
