import { pino } from 'pino';
import { expect, test } from 'vitest';
import { failure, fatal } from '../test/events.ts';
import { logTo } from './index.ts';

function logged(events, level = 'debug') {
  const lines = [];
  const log = logTo(pino({ level }, { write: (line) => lines.push(JSON.parse(line)) }));
  for (const event of events) log({ at: 1, ...event });
  return lines;
}

test.each([
  [{ type: 'call.started' }, 'debug'],
  [{ type: 'call.finished', status: 'ok' }, 'info'],
  [{ type: 'run.finished', status: 'stopped', reason: 'waiting' }, 'info'],
  [{ type: 'something.new' }, 'info'],
  [{ type: 'call.finished', status: 'degraded' }, 'warn'],
  [{ type: 'retry.scheduled', error: failure('rate_limit') }, 'warn'],
  [{ type: 'loop.detected', action: 'nudge' }, 'warn'],
  [{ type: 'loop.detected', action: 'stop' }, 'error'],
  [fatal(), 'error'],
])('pino gets %j at level %s', (event, level) => {
  expect(logged([event])).toMatchObject([{ ...event, msg: event.type, level: pino.levels.values[level] }]);
});

test('pino’s level holds, and it gets no secret', () => {
  const lines = logged([{ type: 'call.started' }, { type: 'call.finished', value: { apiKey: 'k' } }], 'info');
  expect(lines).toMatchObject([{ value: { apiKey: '[redacted]' } }]);
});

test('a run’s input and goal are logged only when debug is on', () => {
  const started = [{ type: 'run.started', input: 'my question', goal: 'my goal', tenant: 'acme' }];
  expect(logged(started)).toMatchObject([{ input: 'my question', goal: 'my goal' }]);
  const [line] = logged(started, 'info');
  expect([line.tenant, line.input, line.goal]).toEqual(['acme', undefined, undefined]);
});

test('anything but a logger is refused', () => expect(() => logTo({})).toThrow('logger must be a logger'));
