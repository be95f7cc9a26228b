import {
  type Check,
  type Clock,
  checkOptions,
  checkValue,
  type EventEnvelope,
  inBackground,
  is,
  systemClock,
} from '@evenkeel/core';
import { ALERT_TITLES, type Alert, type AlertKind, type AlertReceiver } from './alert.ts';
import { AlertGroups } from './alert-groups.ts';
import { watchIncidents } from './incidents.ts';
import { Outbox } from './outbox.ts';
import { warn } from './warn.ts';

export interface AlertOptions {
  /** What to alert on. Default: every kind. */
  kinds?: readonly AlertKind[];
  /** After an alert, its repeats are gathered for this long and sent as one. 0 sends each. Default: 5 minutes. */
  groupMs?: number;
  /** Attempts at each delivery, with waits that double from half a second up to a minute. Default: 10. */
  maxAttempts?: number;
  /** The time limit for each attempt. Default: 10,000. */
  timeoutMs?: number;
  /** How long a flush goes on trying. Default: 5,000. */
  flushTimeoutMs?: number;
  /** Told of each alert that was given up on. Default: a process warning. */
  onError?: (error: Error, alert: Alert) => void;
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
}

/** A listener for `onEvent`. */
export interface Alerts {
  (event: EventEnvelope): void;
  /**
   * Sends what is held back, and resolves to whether it all arrived. It runs by itself when the process has nothing
   * else to do; call it before `process.exit()` and at the end of a serverless handler.
   */
  flush(): Promise<boolean>;
}

const KINDS = Object.keys(ALERT_TITLES) as AlertKind[];
const DAY_MS = 86_400_000;
const upToADay = (least: number): Check =>
  is.check(`a number from ${least} to ${DAY_MS}`, (ms) => typeof ms === 'number' && ms >= least && ms <= DAY_MS);

/**
 * Tells `receiver` of whatever needs a person. Delivery happens in the background and never holds up a run.
 *
 * @example
 * const keel = createKeel({ onEvent: createAlerts(webhook(url, { secret })) });
 */
export function createAlerts(receiver: AlertReceiver, options: AlertOptions = {}): Alerts {
  checkValue('createAlerts', 'receiver', receiver, is.fn);
  checkOptions('createAlerts', options, {
    kinds: is.check(
      `a list of ${KINDS.join(', ')}`,
      (list) => Array.isArray(list) && list.every((kind) => KINDS.includes(kind)),
    ),
    groupMs: upToADay(0),
    maxAttempts: is.integer(1),
    timeoutMs: upToADay(1),
    flushTimeoutMs: upToADay(1),
    onError: is.fn,
    clock: is.clock,
  });
  const { kinds = KINDS, groupMs = 300_000, maxAttempts = 10, timeoutMs = 10_000, flushTimeoutMs = 5_000 } = options;
  // In the background, so that a waiting alert leads to a flush and not to a hang.
  const { onError = warn, clock = inBackground(systemClock) } = options;
  const incidentOf = watchIncidents();
  const outbox = new Outbox(receiver, { maxAttempts, timeoutMs, clock, onError, onIdle: watchExit });
  const groups = new AlertGroups(groupMs, clock, (alert) => outbox.post(alert));

  /** Listens for the end of the process only while there is something to lose. */
  function watchExit(): void {
    process.off('beforeExit', flush);
    if (!groups.isEmpty || !outbox.isEmpty) process.on('beforeExit', flush);
  }

  function flush(): Promise<boolean> {
    groups.releaseAll();
    // This timer does keep the process alive, for the attempts that are still to come.
    return outbox.drain(flushTimeoutMs, options.clock ?? systemClock);
  }

  function listen(event: EventEnvelope): void {
    const incident = incidentOf(event);
    if (!incident || !kinds.includes(incident.kind)) return;
    groups.add(incident);
    watchExit();
  }

  return Object.assign(listen, { flush });
}
