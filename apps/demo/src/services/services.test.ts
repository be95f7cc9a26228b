import { expect, test } from 'vitest';
import { describeTools } from '../agent/tools.ts';
import { outage, rateLimit } from './faults.ts';
import { complete, SIMULATED_MODELS } from './simulated-model.ts';

const every = (gapMs, untilMs) => Array.from({ length: untilMs / gapMs }, (_, index) => ({ atMs: index * gapMs }));

test.each([10, 500])('an outage ends at the same time for a client that asks every %i ms', (gapMs) => {
  const fault = outage(0, 2_000);
  expect(every(gapMs, 5_000).find((request) => !fault(request))).toEqual({ atMs: 2_000 });
});

test('a rate limit serves its burst and then its rate, however hard it is hammered', () => {
  const fault = rateLimit(4);
  expect(every(5, 10_100).filter((request) => !fault(request))).toHaveLength(4 + 4 * 10);
});

test.each(Object.keys(SIMULATED_MODELS))('%s does the same with advice as without', (model) => {
  const after = (result) =>
    complete({
      model,
      tools: describeTools(['search']),
      messages: [
        { role: 'user', content: 'Topic: tides' },
        { role: 'tool', content: JSON.stringify({ status: 'failed', errors: [{ message: '503' }], ...result }) },
      ],
    }).choices;
  const suggestion = 'Rewording the call will not help. Do not call it now: take another route.';
  expect(after({ suggestion })).toEqual(after({}));
});
