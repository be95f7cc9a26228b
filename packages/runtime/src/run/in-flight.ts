import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Clock, LinkedQueue, type QueuePlace, systemClock } from '@evenkeel/core';
import type { JournalCall } from '../journal.ts';

/** How long to wait for steps, which cannot be aborted, so as to save what they return. */
export const DRAIN_MS = 1_000;
/** And for a reader that is a moment behind the body to reach its stream's end. */
const STREAM_DRAIN_MS = 200;

/** And for the calls that are being served when the run is parked, whose results may have been paid for. */
const PARKING_MS = 10_000;

interface Flight {
  ended: Promise<unknown>;
  call: JournalCall;
  isWrite: boolean;
}

/** A run's live calls that have not ended yet. Where a method takes `inside`, it looks only within that call. */
export class InFlight {
  /** Each settles when a stream that was handed to the body has ended. */
  readonly streams: Set<Promise<void>> = new Set();
  /** Those of them that somebody has begun to read. */
  readonly beingRead: WeakSet<Promise<void>> = new WeakSet();
  /** The keys of the calls that enclose a `waitFor`, which end only with the run. */
  readonly parked: Set<string> = new Set();
  readonly #flights = new LinkedQueue<Flight>();
  readonly #attempts = new LinkedQueue<{ ended: Promise<unknown>; key: string }>();
  readonly #cutShort = Promise.withResolvers<void>();
  #parking: Promise<void> | undefined;

  /** Notes an attempt that has been sent. */
  serving<Result>(attempt: Promise<Result>, key: string): Promise<Result> {
    const place = this.#attempts.join({ ended: attempt, key });
    const leave = (): void => place.leave();
    attempt.then(leave, leave);
    return attempt;
  }

  /** Settles when what was being served has ended, or has had its time. Undefined when there is nothing to wait for. */
  park(clock: Clock): Promise<void> | undefined {
    if (this.#parking) return this.#parking;
    // A call with others under way inside it cannot finish, since they will be its last.
    const enclosing = new Set(this.#flights.list().flatMap(({ call }) => call.enclosing));
    const attempts = this.#attempts.list().flatMap(({ ended, key }) => (enclosing.has(key) ? [] : [ended]));
    const served = async (): Promise<void> => {
      await Promise.allSettled(attempts);
      // A result passes the layers and the journal, and only then is a stream that it holds counted.
      await nextTurn();
      await Promise.allSettled([...this.streams].filter((stream) => this.beingRead.has(stream)));
    };
    if (attempts.length + this.streams.size > 0)
      this.#parking = settledWithin(PARKING_MS, [Promise.race([served(), this.#cutShort.promise])], clock);
    return this.#parking;
  }

  stopParking(): void {
    this.#cutShort.resolve();
  }

  /** Notes a call until it leaves its place, which it must do as it ends. */
  track(flight: Flight): QueuePlace<Flight> {
    return this.#flights.join(flight);
  }

  /** Waits for the writes that have begun, since one that is cut off is left in doubt. Their timeouts bound the wait. */
  begunWrites(): Promise<void> {
    return this.#untilNone(({ call }) => call.write !== undefined);
  }

  async lastStreams(): Promise<void> {
    if (this.streams.size > 0) await settledWithin(STREAM_DRAIN_MS, this.streams);
  }

  /** Lets the writes that a body left behind finish, and then has `abort` end the other calls. */
  async drain(abort: () => void, inside?: string): Promise<void> {
    if (this.#parking) await this.#parking;
    const isInside = ({ call }: Flight): boolean => !inside || call.enclosing.includes(inside);
    if (this.#where(isInside).length === 0 && (inside || this.streams.size === 0)) return;
    await this.#untilNone((flight) => flight.isWrite && isInside(flight));
    abort();
    await settledWithin(DRAIN_MS, this.#where(isInside));
  }

  async #untilNone(matches: (flight: Flight) => boolean): Promise<void> {
    const find = (): Promise<unknown>[] =>
      this.#where((flight) => matches(flight) && !this.parked.has(flight.call.key));
    for (let found = find(); found.length > 0; found = find()) await Promise.allSettled(found);
  }

  #where(matches: (flight: Flight) => boolean): Promise<unknown>[] {
    return this.#flights.list().flatMap((flight) => (matches(flight) ? [flight.ended] : []));
  }
}

/** Real time counts too, whatever clock the run has: nobody may move a fake one for this. */
async function settledWithin(ms: number, work: Iterable<Promise<unknown>>, clock: Clock = systemClock): Promise<void> {
  const timeUp = Promise.withResolvers<void>();
  const timers = Array.from(new Set([systemClock, clock]), (one) => one.setTimer(timeUp.resolve, ms));
  await Promise.race([timeUp.promise, Promise.allSettled(work)]);
  for (const cancel of timers) cancel();
}
