import { randomUUID } from 'node:crypto';
import { type Clock, redactValue } from '@evenkeel/core';
import { ALERT_TITLES, type Alert } from './alert.ts';
import type { Incident } from './incidents.ts';

const MAX_RUN_IDS = 20;
const MAX_MESSAGE_CHARS = 1_000;
const MAX_NAME_CHARS = 200;

interface Batch {
  latest: Incident;
  count: number;
  firstAt: number;
  runIds: Set<string>;
}

const emptyBatch = (latest: Incident): Batch => ({ latest, count: 0, firstAt: latest.at, runIds: new Set() });

function addTo(batch: Batch, incident: Incident): Batch {
  batch.latest = incident;
  batch.count += 1;
  if (incident.runId !== undefined && batch.runIds.size < MAX_RUN_IDS) batch.runIds.add(incident.runId);
  return batch;
}

function toAlert({ latest, count, firstAt, runIds }: Batch, isRepeat: boolean): Alert {
  const name = <Name extends string | undefined>(text: Name): Name =>
    redactValue(text?.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' '), { maxChars: MAX_NAME_CHARS }) as Name;
  const { kind, reason, at: lastAt } = latest;
  const component = name(latest.component);
  const repeats = isRepeat ? ` (${count} more ${count === 1 ? 'time' : 'times'})` : '';
  return {
    id: `msg_${randomUUID()}`,
    kind,
    title: `${ALERT_TITLES[kind]}${component ? `: ${component}` : ''}${repeats}`,
    message: redactValue(latest.message, { maxChars: MAX_MESSAGE_CHARS }) as string,
    cause: name(latest.cause),
    next: redactValue(latest.next) as Alert['next'],
    reason,
    component,
    agent: name(latest.agent),
    tenant: name(latest.tenant),
    runIds: [...runIds].map(name),
    count,
    firstAt,
    lastAt,
  };
}

/** Sends the first incident of its sort at once, and its repeats as one alert when `groupMs` has passed. */
export class AlertGroups {
  readonly #groupMs: number;
  readonly #clock: Clock;
  readonly #send: (alert: Alert) => void;
  /** When each sort may next be sent, soonest first. */
  readonly #quietUntil = new Map<string, number>();
  readonly #held = new Map<string, Batch & { cancelTimer(): void }>();

  constructor(groupMs: number, clock: Clock, send: (alert: Alert) => void) {
    this.#groupMs = groupMs;
    this.#clock = clock;
    this.#send = send;
  }

  get isEmpty(): boolean {
    return this.#held.size === 0;
  }

  add(incident: Incident): void {
    const key = JSON.stringify([incident.kind, incident.component, incident.reason, incident.tenant]);
    const now = this.#clock.now();
    this.#forgetBefore(now);
    const held = this.#held.get(key);
    const until = this.#quietUntil.get(key);
    if (held) {
      addTo(held, incident);
    } else if (until === undefined) {
      this.#sendNow(key, toAlert(addTo(emptyBatch(incident), incident), false));
    } else {
      const cancelTimer = this.#clock.setTimer(() => this.#release(key), until - now);
      this.#held.set(key, { ...addTo(emptyBatch(incident), incident), cancelTimer });
    }
  }

  releaseAll(): void {
    for (const key of this.#held.keys()) this.#release(key);
  }

  #release(key: string): void {
    const batch = this.#held.get(key);
    if (!batch) return;
    batch.cancelTimer();
    this.#held.delete(key);
    this.#sendNow(key, toAlert(batch, true));
  }

  #sendNow(key: string, alert: Alert): void {
    this.#quietUntil.delete(key);
    this.#quietUntil.set(key, this.#clock.now() + this.#groupMs);
    this.#send(alert);
  }

  #forgetBefore(now: number): void {
    for (const [key, until] of this.#quietUntil) {
      if (until > now) return;
      this.#quietUntil.delete(key);
    }
  }
}
