import { AgentError, type Clock, cancellation, onAbort } from '@evenkeel/core';
import { Crowding } from './crowding.ts';
import type { Caller } from './events.ts';
import { FairQueue } from './fair-queue.ts';
import { LearnedLimits, type Sent } from './learned-limits.ts';
import type { Reading } from './limit-headers.ts';
import type { Patience } from './patience.ts';
import { Refusals } from './refusals.ts';
import { ReportedLimits, type Totals } from './reported-limits.ts';
import { type Seat, Seats } from './seats.ts';
import { type Size, type Spent, StatedLimits } from './stated-limits.ts';

/** A shorter stay in the queue is ordinary, and is not reported. */
const NOTICEABLE_MS = 1_000;

/** The right to make one attempt. */
export interface Slot {
  /** Its number among the group's attempts. */
  readonly number: number;
  readonly seat: Seat;
  readonly tokens: number;
  readonly sent: Sent;
  readonly totals: Totals;
  readonly spent: Spent | undefined;
  /** How many calls `crowding` had counted when it started. */
  readonly served: number;
}

export interface Claim extends Size {
  readonly caller: Caller;
  readonly name: string;
  /** The slot of an enclosing call of this group. */
  readonly within: Slot | undefined;
  /** When the call first queued. */
  readonly since: number;
  readonly notBefore: number;
  readonly patience: Patience | undefined;
  readonly maxQueueMs: number;
  readonly maxQueued: number;
}

interface Waiter extends Claim {
  leave(result: Slot | AgentError): void;
}

const canBorrow = ({ within }: Claim): boolean => within?.seat.state === 'running';

/**
 * The calls that share a dependency's limits, and their queue.
 * Not cockatiel's bulkhead, whose size is fixed, and which neither takes turns nor lets a cancelled call leave.
 */
export class Group {
  readonly stated: StatedLimits = new StatedLimits();
  readonly learned: LearnedLimits = new LearnedLimits();
  readonly reported: ReportedLimits = new ReportedLimits();
  readonly crowding: Crowding = new Crowding();
  starts = 0;
  readonly #clock: Clock;
  readonly #seats = new Seats();
  readonly #refusals = new Refusals();
  readonly #queue = new FairQueue<Waiter>();
  /** No call in the queue has less patience than this. */
  #leastStayMs = Infinity;
  #nestedWaiters = 0;
  #timer: { at: number; cancel(): void } | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get running(): number {
    return this.#seats.taken;
  }

  get queued(): number {
    return this.#queue.size;
  }

  get isIdle(): boolean {
    return this.running + this.queued === 0 && this.#clock.now() >= this.learned.pausedUntil;
  }

  /** A slot, at once if the call may start now. Rejects as `rate_limit` when the call cannot stay. */
  enter(claim: Claim): Slot | Promise<Slot> {
    const now = this.#clock.now();
    const { caller, name, tokens, maxQueued } = claim;
    if (caller.signal?.aborted) throw cancellation(caller.signal);
    if (tokens > this.stated.tokensPerMinute) {
      const message = `This call of ${name} needs about ${tokens} tokens, so it can never fit in pace.tokensPerMinute (${this.stated.tokensPerMinute}).`;
      throw new AgentError(message, { reason: 'too_large' });
    }
    if (this.queued === 0 && claim.notBefore <= now && this.#readyAt(claim, now) <= now) return this.#start(claim, now);
    if (this.queued >= maxQueued)
      throw refusal(`${name} has ${this.queued} calls in its queue, which is all that pace.maxQueued allows.`);
    return this.#join(claim, now);
  }

  /** What the dependency's answer to an attempt says of its limits. */
  heard(slot: Slot, readings: Reading[]): void {
    this.reported.take(readings, slot.sent.at, slot.totals);
  }

  served(slot: Slot, caller: Caller): void {
    this.#refusals.served(caller, slot.number);
  }

  /** The dependency refused the attempt for its rate. Frees the slot too. */
  refused(slot: Slot, caller: Caller, patience: Patience, error: AgentError, readings: Reading[]): void {
    const now = this.#clock.now();
    const concernsAll = this.#refusals.add(caller, error, patience, this.starts, now);
    const drySince = this.#refusals.drought?.since ?? now;
    // One last attempt goes as the call's patience ends, so that a wrong guess at the pause fails nobody.
    const lastAt = drySince + patience.stayMs(error.retryAfterMs);
    const others = this.running - (slot.seat.lender ? 0 : 1);
    const wait = { namedMs: error.retryAfterMs, latestAt: lastAt > now ? lastAt : Infinity };
    if (concernsAll) this.learned.refused(slot.sent, wait, others, now);
    else this.learned.discount(slot.sent);
    this.reported.refused(slot.totals, slot.tokens);
    this.heard(slot, readings);
    this.release(slot, 0);
    // A pause that outlasts a call's patience sends it on at once.
    if (this.#opensAt(Infinity, now) - drySince > this.#leastStayMs)
      for (const waiter of [...this.#queue]) this.#checkStay(waiter, now);
  }

  /** `tokens` is what the attempt really used, where that is known. */
  release(slot: Slot, tokens?: number): void {
    if (slot.spent && tokens !== undefined) this.stated.correct(slot.spent, tokens);
    this.#seats.free(slot.seat);
    this.pump();
  }

  /** Starts each call whose turn has come. To be called whenever a limit changes. */
  pump(): void {
    if (this.queued === 0) return void this.#wakeAt(Infinity);
    for (;;) {
      const now = this.#clock.now();
      let soonest = Infinity;
      const isFull = this.running >= this.#slotsAt(now);
      const isDue = ({ notBefore }: Waiter): boolean => {
        if (notBefore > now) soonest = Math.min(soonest, notBefore);
        return notBefore <= now;
      };
      // The calls ahead of a nested one may be waiting for the very slot that it can use.
      const nested = this.#nestedWaiters > 0 ? this.#queue.find((one) => canBorrow(one) && isDue(one)) : undefined;
      const next = nested ?? (isFull ? undefined : this.#queue.find(isDue));
      const readyAt = next ? this.#readyAt(next, now) : Infinity;
      if (!next || readyAt > now) return void this.#wakeAt(Math.min(readyAt, soonest));
      next.leave(this.#start(next, now));
    }
  }

  #slotsAt(now: number): number {
    return Math.min(this.stated.slots, this.crowding.limitAt(now));
  }

  #readyAt(claim: Claim, now: number): number {
    const running = canBorrow(claim) ? 0 : this.running;
    // A process whose share is no slot at all must still finish the calls that it has begun.
    if (running >= this.#slotsAt(now) && (running > 0 || !claim.within)) return Infinity;
    return Math.max(
      this.learned.readyAt({ running, queued: this.queued }, now),
      this.stated.readyAt(claim, now),
      this.reported.readyAt(claim.tokens, now),
    );
  }

  /** When the dependency itself is expected to take a call of this size. */
  #opensAt(tokens: number, now: number): number {
    return Math.max(this.learned.pausedUntil, this.reported.readyAt(tokens, now));
  }

  #start(claim: Claim, now: number): Slot {
    const { tokens, within } = claim;
    const seat = this.#seats.take(within?.seat);
    return {
      number: ++this.starts,
      seat,
      tokens,
      sent: this.learned.start(this.running - 1, now),
      totals: this.reported.start(tokens),
      spent: this.stated.start(claim, now),
      served: this.crowding.served,
    };
  }

  #wakeAt(at: number): void {
    if (this.#timer?.at === at) return;
    this.#timer?.cancel();
    const wake = (): void => {
      this.#timer = undefined;
      this.pump();
    };
    this.#timer =
      at === Infinity ? undefined : { at, cancel: this.#clock.setTimer(wake, Math.ceil(at - this.#clock.now())) };
  }

  #join(claim: Claim, joinedAt: number): Promise<Slot> {
    const { caller, since, maxQueueMs, within, patience } = claim;
    const { signal, lane } = caller;
    const clock = this.#clock;
    return new Promise((resolve, reject) => {
      let hideWait: (() => void) | undefined;
      let isNoticed = false;
      const waiter: Waiter = {
        ...claim,
        leave: (result) => {
          const hasSlot = !(result instanceof AgentError);
          this.#queue.delete(lane, waiter, hasSlot);
          if (within) this.#nestedWaiters--;
          for (const undo of [cancelTimer, unwatch, hideWait]) undo?.();
          if (!hasSlot) return reject(result);
          if (isNoticed) caller.emit?.({ type: 'pace.resumed', why: 'queue', durationMs: clock.now() - joinedAt });
          resolve(result);
        },
      };
      const notice = (): void => {
        isNoticed = true;
        hideWait = caller.showWait?.('queue', since);
        caller.emit?.({ type: 'pace.queued', queued: this.queued });
      };
      const look = (): void => {
        const now = clock.now();
        if (maxQueueMs < Infinity) cancelTimer = clock.setTimer(look, since + maxQueueMs - now);
        if (!this.#checkStay(waiter, now)) this.pump();
        else if (!isNoticed) notice();
      };
      let cancelTimer = clock.setTimer(look, Math.min(NOTICEABLE_MS, since + maxQueueMs - joinedAt));
      const unwatch =
        signal &&
        onAbort(signal, () => {
          waiter.leave(cancellation(signal));
          // Later, since the same abort may be on its way to other calls in the queue.
          queueMicrotask(() => this.pump());
        });
      this.#leastStayMs = Math.min(this.queued > 0 ? this.#leastStayMs : Infinity, patience?.stayMs() ?? Infinity);
      this.#queue.add(lane, waiter);
      if (within) this.#nestedWaiters++;
      if (this.#checkStay(waiter, joinedAt)) this.pump();
    });
  }

  /** Sends away a call that has no more time or patience. True if it stays. */
  #checkStay(waiter: Waiter, now: number): boolean {
    const { name, since, maxQueueMs, patience, tokens, notBefore } = waiter;
    const { drought } = this.#refusals;
    const opensAt = Math.max(notBefore, this.#opensAt(tokens, now));
    // Calls that are under way show that the dependency is serving.
    const drySince = drought && this.running === 0 ? Math.max(drought.since, since) : now;
    const retryAfterMs = opensAt > now ? Math.ceil(opensAt - now) : undefined;
    const cause = drought?.error;
    if (retryAfterMs && patience && opensAt - drySince > patience.stayMs(cause?.retryAfterMs)) {
      const message = cause?.message ?? `${name} has used up its rate limit.`;
      waiter.leave(refusal(message, { retryAfterMs, status: cause?.status, cause }));
    } else if (now - since >= maxQueueMs) {
      const message = `${name} did not get its turn within pace.maxQueueMs (${maxQueueMs} ms).`;
      waiter.leave(refusal(message, { retryAfterMs }));
    } else return true;
    return false;
  }
}

/** The queue has done all that a retry could, so this error asks for none. */
export function refusal(
  message: string,
  details: Pick<AgentError, 'retryAfterMs' | 'status' | 'cause'> = {},
): AgentError {
  return new AgentError(message, { ...details, reason: 'rate_limit', retryable: false });
}
