import { type AgentError, type Clock, cancellation, detached, onAbort } from '@evenkeel/core';
import { MAX_PROBE_GAP_MS } from './options.ts';

const FIRST_GAP_MS = 1_000;
/** A dependency is down once this many calls have failed, and this share of those that were sent. */
const DOWN = { callers: 3, share: 0.7 };
/** Once the dependency takes calls again, the number that go on doubles this often. */
const WAVE_MS = 250;
const REMEMBERED = 100;

export interface Patient {
  readonly signal: AbortSignal | undefined;
  /** It has failed itself, or the server has named a wait. */
  notBefore: number;
  readonly waitMs: number;
  readonly deadline: number;
  /** How often it has been sent in vain. The probe is the call that has been sent least, in case one input is at fault. */
  failures: number;
  failedIn?: object;
}

/** The pause before the next probe, as a part of the time for which the dependency has been failing. */
export function probeGapMs(failingMs: number, waitMs: number): number {
  // A short wait gets about seven probes in all. A long one can afford to notice the end of the outage sooner.
  const part = waitMs > 120_000 ? 0.2 : 0.6;
  return Math.min(Math.max(FIRST_GAP_MS, failingMs * part), MAX_PROBE_GAP_MS);
}

/** What has happened since a failure after which nothing has been served. */
interface Spell {
  readonly since: number;
  error: AgentError;
  sent: number;
  failures: number;
  /** How many different calls have failed. */
  callers: number;
  /** How long the latest probe took to fail. */
  verdictMs: number;
}

/** The calls that wait for one dependency. While it is down they go one at a time, and afterwards in growing waves. */
export class OutageLine {
  spell: Spell | undefined;
  readonly #clock: Clock;
  readonly #waiters = new Map<Patient, (mayGo: boolean) => void>();
  /** When the latest calls were sent. A failure is weighed against those that went out with it or after it. */
  readonly #sentAt: number[] = [];
  #nextAt = -Infinity;
  /** How many may go at once. Infinity unless the dependency is down or has only just come back. */
  #width = Infinity;
  #wakesAt = Infinity;
  #cancelTimer: (() => void) | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  get size(): number {
    return this.#waiters.size;
  }

  get isIdle(): boolean {
    return this.size === 0;
  }

  /** The error that a new call waits for without being sent. */
  get holdsBack(): AgentError | undefined {
    return this.size > 0 && this.#width < Infinity ? this.spell?.error : undefined;
  }

  sending(now: number): void {
    if (this.spell) this.spell.sent++;
    if (this.#sentAt.push(now) > 2 * REMEMBERED) this.#sentAt.splice(0, REMEMBERED);
  }

  /** It was refused before it reached the dependency. */
  unsent(): void {
    if (this.spell) this.spell.sent--;
  }

  /** A call that was sent at `sentAt` has been answered. One from before the failures began says nothing of them. */
  served(sentAt: number): void {
    if (!this.spell || sentAt < this.spell.since) return;
    this.spell = undefined;
    this.#nextAt = -Infinity;
    this.#width = Math.max(this.#width, 2);
    this.#release();
  }

  /** `namedMs` is the wait that the server asked for. `isKnownDown`: another process has found it to be down. */
  failed(
    patient: Patient,
    error: AgentError,
    attempt: { sentAt: number; isProbe: boolean; namedMs: number; isKnownDown: boolean },
  ): void {
    const now = this.#clock.now();
    const { sentAt, isProbe, namedMs, isKnownDown } = attempt;
    const wasDown = this.spell !== undefined && this.#width < Infinity;
    this.spell ??= {
      since: sentAt,
      error,
      sent: this.#sentAt.filter((at) => at >= sentAt).length,
      failures: 0,
      callers: 0,
      verdictMs: 0,
    };
    const { spell } = this;
    spell.error = detached(error);
    spell.failures++;
    if (patient.failedIn !== spell) spell.callers++;
    if (isProbe) spell.verdictMs = now - sentAt;
    patient.failedIn = spell;
    // One call may have only itself to blame, and a few failures among many calls are bad luck.
    const isDown =
      wasDown || isKnownDown || (spell.callers >= DOWN.callers && spell.failures >= DOWN.share * spell.sent);
    if (!isDown) return;
    this.#width = 1;
    this.#nextAt = Math.max(
      wasDown && !isProbe ? this.#nextAt : now + probeGapMs(now - spell.since, patient.waitMs),
      now + namedMs,
    );
  }

  /** Resolves to true when the call may go, and to false when its time is up. */
  turn(patient: Patient): Promise<boolean> {
    const { signal, deadline } = patient;
    return new Promise((resolve, reject) => {
      if (signal?.aborted) return reject(cancellation(signal));
      // The shared timer would do, but on Cloudflare Workers a request with no timer of its own may never wake.
      const cancelOwn =
        deadline < Infinity
          ? this.#clock.setTimer(() => this.#release(), Math.ceil(deadline - this.#clock.now()))
          : undefined;
      const unwatch =
        signal &&
        onAbort(signal, () => {
          this.#waiters.delete(patient);
          unwatch?.();
          cancelOwn?.();
          if (this.size === 0) this.#wakeAt(Infinity);
          reject(cancellation(signal));
        });
      this.#waiters.set(patient, (mayGo) => {
        this.#waiters.delete(patient);
        unwatch?.();
        cancelOwn?.();
        resolve(mayGo);
      });
      this.#wakeAt(Math.min(this.#wakesAt, Math.max(this.#nextAt, patient.notBefore), deadline));
    });
  }

  #wakeAt(at: number): void {
    this.#cancelTimer?.();
    this.#wakesAt = at;
    this.#cancelTimer =
      at < Infinity
        ? this.#clock.setTimer(() => this.#release(), Math.max(0, Math.ceil(at - this.#clock.now())))
        : undefined;
  }

  #release(): void {
    const now = this.#clock.now();
    const due = now < this.#nextAt ? [] : [...this.#waiters].filter(([{ notBefore }]) => notBefore <= now);
    if (due.length > 0 && this.#width === Infinity) for (const [, go] of due) go(true);
    else if (due.length > 0) {
      due.sort(([a], [b]) => a.failures - b.failures);
      for (const [, go] of due.slice(0, this.#width)) go(true);
      // A probe that has run for longer than a failure takes is probably being served, so more may follow it.
      const quietMs = this.spell ? Math.max(FIRST_GAP_MS, 2 * this.spell.verdictMs) : WAVE_MS;
      this.#nextAt = now + Math.min(quietMs, MAX_PROBE_GAP_MS);
      if (quietMs < MAX_PROBE_GAP_MS) this.#width *= 2;
    }
    if (!this.spell && this.size === 0) [this.#width, this.#nextAt] = [Infinity, -Infinity];
    let wakeAt = Infinity;
    for (const [{ deadline, notBefore }, go] of this.#waiters) {
      if (deadline <= now) go(false);
      else wakeAt = Math.min(wakeAt, deadline, Math.max(notBefore, this.#nextAt));
    }
    this.#wakeAt(wakeAt);
  }
}
