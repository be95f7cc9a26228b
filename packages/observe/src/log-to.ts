import { checkOptions, checkValue, type EventEnvelope, is, type Listener } from '@evenkeel/core';
import { RECORD_CHECKS, type RecordOptions, toEventRecord } from './event-record.ts';
import { incidentOf } from './incidents.ts';
import type { ObservedEvent } from './observed-event.ts';

const LEVELS = ['debug', 'info', 'warn', 'error'] as const;
type Level = (typeof LEVELS)[number];

/** A logger whose methods take the fields and then the message, as those of pino and bunyan do. */
export type EventLogger = Record<Level, (fields: object, message: string) => void> & {
  isLevelEnabled?(level: string): boolean;
};

export type LogToOptions = RecordOptions;

const ROUTINE = ['call.started', 'call.replayed', 'retry.succeeded'];
const WARNINGS = [
  'loop.detected',
  'breaker.refused',
  'budget.warning',
  'budget.overshot',
  'budget.unsettled',
  'replay.diverged',
];
const FINE_STATUSES = [undefined, 'ok', 'completed'];

function levelOf(event: ObservedEvent): Level {
  if (ROUTINE.includes(event.type)) return 'debug';
  if (incidentOf(event)) return 'error';
  if (event.reason === 'waiting') return 'info';
  return event.error || WARNINGS.includes(event.type) || !FINE_STATUSES.includes(event.status) ? 'warn' : 'info';
}

/**
 * Logs each event at a level that suits it, with its type as the message.
 *
 * @example
 * const keel = createKeel({ onEvent: logTo(pino()) });
 */
export function logTo(logger: EventLogger, options: LogToOptions = {}): Listener<EventEnvelope> {
  checkValue('logTo', 'logger', logger, is.having(`a logger, with ${LEVELS.join(', ')}`, ...LEVELS));
  checkOptions('logTo', options, RECORD_CHECKS);
  return (event: EventEnvelope): void => {
    const level = levelOf(event);
    if (logger.isLevelEnabled?.(level) === false) return;
    // What a user has asked for belongs in a debug log only, like the input of a call.
    const isBrief = event.type === 'run.started' && !logger.isLevelEnabled?.('debug');
    logger[level](toEventRecord(event, isBrief ? { maxChars: 0 } : options), event.type);
  };
}
