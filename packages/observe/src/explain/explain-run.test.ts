import { STOP_REASONS } from '@evenkeel/core';
import { expect, test } from 'vitest';
import { explainCause, explainRun } from '../index.ts';

const explain = (fields, options) => explainRun({ id: 'r', status: 'stopped', ...fields }, options);
const actions = ({ next }) => next.flatMap(({ action }) => action?.name ?? []);

test.each([
  ['chat failed (quota): HTTP 429: No credit', 'fatal', 'chat: out of credit (429)'],
  ['chat is unavailable (network): fetch failed', 'unavailable', 'chat: not reachable'],
  ['Budget "run" is out of money: $1 of $1 spent.', 'budget', 'Spending limit reached'],
  ['Budget "run" is out of time: its limit is 5 ms.', 'budget', 'Time limit reached'],
  [
    'chat failed (budget): 402 evenkeel budget exceeded: Budget "b" is out of calls.',
    'budget',
    'chat: refused by the gate',
  ],
  [
    'A call of send may or may not have taken effect (timed out). Find out, then settle it.',
    'in_doubt',
    'send: in doubt',
  ],
  ['You keep repeating search({}).', 'loop', 'Loop'],
  ['Policy 7 forbids this.', 'fatal', 'Stopped: Policy … forbids this'],
])('a run that was saved with only the message %j has a cause', (message, reason, cause) => {
  expect(explain({ reason, message }).cause).toBe(cause);
});

test('runs that threw the same error about different things have one cause', () => {
  const messages = [
    `No order 81 for "ann", and it can't be made`,
    `No order c_7f-2 for 'bo', and it can't be made\nMore`,
  ];
  expect(new Set(messages.map((message) => explain({ status: 'failed', message }).cause))).toEqual(
    new Set(["Threw: No order … for …, and it can't be made"]),
  );
});

test.each(STOP_REASONS)('a stop for %s says how to go on, though nothing else is known of it', (reason) => {
  const explained = explain({ reason });
  expect(actions(explained)).toContain('resume');
  expect(explained.why).not.toBe('');
});

test('a run that a worker will take up needs no person', () => {
  const runs = [
    { reason: 'waiting' },
    { reason: 'in_doubt' },
    { reason: 'unavailable', resumeAt: 1 },
    { status: 'crashed' },
  ];
  expect(runs.map((run) => explain({ ...run, needs: 'worker' }))).toMatchObject(
    ['Answered', 'Settled', 'Paused', 'Crashed'].map((label) => ({ label, needsPerson: false })),
  );
});

test('a doubt is settled in the run that made the write, and the writes of a running run are not in doubt', () => {
  const cause = { component: 'send', callId: 'c-0', runId: 'turn 1' };
  expect(explain({ reason: 'in_doubt', cause, inDoubt: [] }, { storeFlags: ['--db', 'a.db'] }).next[0].command).toBe(
    "evenkeel runs resolve 'turn 1' c-0 --done --db a.db",
  );
  expect(explain({ reason: 'in_doubt', cause }).why).toContain('Run "turn 1" of its thread');
  expect(actions(explain({ status: 'running', inDoubt: [{ name: 'send', callId: 'c-0' }] }))).toEqual(['cancel']);
});

test('what it does not know it says plainly, and it repeats no secret', () => {
  expect(explainCause({ reason: 'constructor' }).name).toBe('constructor');
  expect(explain({ status: 'failed', message: 'password=hunter2' }).why).toBe('Its code threw: password=[redacted]');
  expect(() => explainRun(undefined)).toThrow('run must be');
});

test.each(['HTTP 401: Wrong key', '401 Wrong key'])('gives the status of "%s" once', (message) => {
  const cause = { component: 'chat', reason: 'auth', status: 401, message };
  expect(explainRun({ id: 'r', status: 'stopped', reason: 'fatal', cause }).why).toBe(
    'chat failed: key refused (401). Wrong key.',
  );
});
