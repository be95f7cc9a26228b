import type { Sent } from './learned-limits.ts';

/** The share of its timeout that a call should need at the limit. */
const AIM = 0.7;
/** A wrong guess holds calls back for at most this many timeouts. */
const TIMEOUTS_REMEMBERED = 10;

interface Attempt {
  /** Attempts are numbered in the order in which they start. */
  readonly number: number;
  readonly sent: Sent;
  /** What `Crowding.served` was when it started. */
  readonly served: number;
}

/**
 * Learns how many calls may be under way at a server that queues what it cannot serve, and refuses nothing. Those at
 * the back of its queue time out, and sending them again only lengthens it.
 */
export class Crowding {
  served = 0;
  #highestServed = 0;
  #limit = Infinity;
  /** How long the latest attempt that set the limit took to time out, here or anywhere on its way. */
  #timeoutMs = 0;
  #until = -Infinity;

  limitAt(now: number): number {
    return now < this.#until ? this.#limit : Infinity;
  }

  /** A call that had time to spare shows how many more would have had enough. */
  finished({ number, sent }: Attempt, now: number): void {
    this.served++;
    this.#highestServed = Math.max(this.#highestServed, number);
    if (now >= this.#until) return;
    const bearable = ((sent.beside + 1) * AIM * this.#timeoutMs) / Math.max(1, now - sent.at);
    this.#limit = Math.max(this.#limit, Math.floor(bearable));
  }

  /** An attempt stood in a queue if some that started before it were served meanwhile, and none that started after. */
  timedOut({ number, sent, served }: Attempt, now: number): void {
    const meanwhile = this.served - served;
    if (meanwhile === 0 || this.#highestServed > number) return;
    this.#limit = Math.max(1, Math.floor(meanwhile * AIM));
    this.#timeoutMs = now - sent.at;
    this.#until = now + TIMEOUTS_REMEMBERED * this.#timeoutMs;
  }
}
