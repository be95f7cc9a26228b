import { cancellation, checkOptions, checkValue, emit, is, type Unstamped } from '@evenkeel/core';
import { toLogRecord } from '@evenkeel/errors';
import type { Breaker, BreakerCallOptions, BreakerState } from './breaker.ts';
import { type BreakerCall, type Failure, runCall } from './call.ts';
import { type Circuit, createCircuit } from './circuit.ts';
import type { BreakerEvent } from './events.ts';
import { type BreakerOptions, type BreakerSettings, toSettings } from './options.ts';
import { admitsAt, countsAgainst, type Outage, opensAtOnce, outageAfter, refusal } from './outage.ts';
import { type BreakerSnapshot, isSnapshot } from './snapshot.ts';

const CALL_CHECKS = { signal: is.signal, onEvent: is.fn };
const PLAIN_CALL: BreakerCallOptions = {};

/**
 * Has cockatiel count the calls while it is closed. During an outage, refuses all but one probe.
 * The cooldown is ours, since cockatiel's reads `Date.now` and cannot follow a Retry-After.
 * So is the probe, since cockatiel queues callers behind a hung one and takes a cancelled one for a success.
 */
export class CircuitBreaker implements Breaker {
  #settings: BreakerSettings;
  #circuit: Circuit;
  #outage: Outage | undefined;
  readonly #partition: Pick<BreakerEvent, 'tenant' | 'key'>;

  constructor(settings: BreakerSettings, partition: Pick<BreakerEvent, 'tenant' | 'key'> = {}) {
    this.#settings = settings;
    this.#partition = partition;
    this.#circuit = createCircuit(this.#settings, 0);
  }

  get state(): BreakerState {
    if (!this.#outage) return 'closed';
    return this.#settings.clock.now() < this.#outage.retryAt ? 'open' : 'half-open';
  }

  get usable(): boolean {
    return !this.#outage || this.#settings.clock.now() >= admitsAt(this.#outage);
  }

  get retryAt(): number | undefined {
    return this.#outage && !this.isolated ? admitsAt(this.#outage) : undefined;
  }

  get isolated(): boolean {
    return this.#outage?.retryAt === Infinity;
  }

  execute<Value>(fn: () => Value, call: BreakerCallOptions = PLAIN_CALL): Promise<Awaited<Value>> {
    checkValue('execute', 'fn', fn, is.fn);
    if (call !== PLAIN_CALL) checkOptions('execute', call, CALL_CHECKS);
    return this.send(fn, call);
  }

  /** While a probe is under way, settles when that has ended. */
  get probe(): Promise<void> | undefined {
    const probe = this.#outage?.probe;
    return probe?.signal?.aborted ? undefined : probe?.ended;
  }

  send<Value>(fn: () => Value, call: BreakerCall): Promise<Awaited<Value>> {
    if (call.signal?.aborted) return Promise.reject(cancellation(call.signal));
    // The calls that wait have their own backoff. If their failures counted, one bad input would open the breaker.
    if (call.heal === 'probe' && (!this.#outage || this.#isDown)) return this.#sendUncounted(fn, call);
    if (this.#outage) return this.#probeOrRefuse(this.#outage, fn, call);
    const circuit = this.#circuit;
    return runCall(fn, call, this.#settings, {
      succeeded: circuit.succeeded,
      failed: (failure) => {
        const opens = (countsAgainst(failure) && circuit.failed()) || opensAtOnce(failure.error);
        if (opens && circuit === this.#circuit && !this.#outage) this.#open(failure);
      },
    });
  }

  #sendUncounted<Value>(fn: () => Value, call: BreakerCall): Promise<Awaited<Value>> {
    return runCall(fn, call, this.#settings, {
      succeeded: () => {
        if (!this.#outage || this.#isDown) this.#close(call);
      },
      failed: (failure) => {
        if (opensAtOnce(failure.error) && !this.isolated) this.#open(failure);
      },
    });
  }

  /** Failures took it out of service, and not a person or a bad key. */
  get #isDown(): boolean {
    return this.#outage?.reason === 'circuit_open' && !this.isolated;
  }

  isolate(): void {
    if (this.isolated) return;
    this.restore({ version: 1, state: 'isolated' });
    this.#emit({ type: 'breaker.isolated' });
  }

  reset(): void {
    this.#close(PLAIN_CALL);
  }

  snapshot(): BreakerSnapshot {
    if (!this.#outage) return { version: 1, state: 'closed', failures: this.#circuit.failures };
    if (this.isolated) return { version: 1, state: 'isolated' };
    return { version: 1, state: 'open', reason: this.#outage.reason, retryAt: this.#outage.retryAt };
  }

  restore(saved: BreakerSnapshot): void {
    checkValue('restore', 'snapshot', saved, isSnapshot);
    this.#circuit = createCircuit(this.#settings, saved.state === 'closed' ? saved.failures : 0);
    if (saved.state === 'closed') this.#outage = undefined;
    else if (saved.state === 'open') this.#outage = { reason: saved.reason, retryAt: saved.retryAt, overdueProbes: 0 };
    else this.#outage = { reason: 'circuit_open', retryAt: Infinity, overdueProbes: 0 };
  }

  /** For a registry, which may hold a breaker's state before it learns its options. */
  configure(settings: BreakerSettings): void {
    this.#settings = settings;
    this.#circuit = createCircuit(this.#settings, this.#circuit.failures);
  }

  /** Ends a cooldown that auth or quota began, since a person may have put it right. */
  probeFatal(): void {
    const outage = this.#outage;
    if (!outage || outage.reason === 'circuit_open') return;
    outage.retryAt = Math.min(outage.retryAt, this.#settings.clock.now());
  }

  async #probeOrRefuse<Value>(outage: Outage, fn: () => Value, call: BreakerCall): Promise<Awaited<Value>> {
    const { clock, component, probeTimeoutMs } = this.#settings;
    const now = clock.now();
    if (now < admitsAt(outage)) {
      this.#emit({ type: 'breaker.refused', reason: outage.reason, retryAt: this.retryAt }, call);
      throw refusal(outage, now, component);
    }

    // Each replacement gets twice as long, or a slow but healthy dependency could never finish a probe.
    if (outage.probe && !outage.probe.signal?.aborted) outage.overdueProbes++;
    const { promise: ended, resolve: end } = Promise.withResolvers<void>();
    const probe = { overdueAt: now + probeTimeoutMs * 2 ** outage.overdueProbes, signal: call.signal, ended };
    const isCurrent = (): boolean => this.#outage?.probe === probe;
    outage.probe = probe;
    this.#emit({ type: 'breaker.half_opened' }, call);
    try {
      return await runCall(fn, call, this.#settings, {
        succeeded: () => {
          if (isCurrent() && !call.signal?.aborted) this.#close(call);
        },
        failed: (failure) => {
          if (isCurrent() && (countsAgainst(failure) || opensAtOnce(failure.error))) this.#open(failure);
        },
      });
    } finally {
      // A probe that proved nothing leaves the next call to try.
      if (outage.probe === probe) outage.probe = undefined;
      end();
    }
  }

  #open({ error, call }: Failure): void {
    this.#outage = outageAfter(error, this.#settings.clock.now(), this.#settings.cooldownMs);
    this.#emit(
      {
        type: 'breaker.opened',
        error: toLogRecord(error),
        retryAt: this.#outage.retryAt,
        ...(call.heal && { heal: true }),
      },
      call,
    );
  }

  #close(call: BreakerCallOptions): void {
    const wasOut = this.#outage !== undefined;
    this.#outage = undefined;
    this.#circuit = createCircuit(this.#settings, 0);
    if (wasOut) this.#emit({ type: 'breaker.closed' }, call);
  }

  #emit(what: Unstamped<BreakerEvent>, call: BreakerCallOptions = PLAIN_CALL): void {
    const { clock, component, onEvent } = this.#settings;
    const event = { ...what, ...(component && { component }), ...this.#partition };
    emit(onEvent, clock, event);
    if (call.onEvent !== onEvent) emit(call.onEvent, clock, event);
  }
}

/**
 * Takes a failing dependency out of service, and lets one probe through after the cooldown.
 *
 * @example await createBreaker({ threshold: 5, cooldownMs: 60_000 }).execute(() => search(query))
 */
export function createBreaker(options: BreakerOptions = {}): Breaker {
  return new CircuitBreaker(toSettings('createBreaker', options));
}
