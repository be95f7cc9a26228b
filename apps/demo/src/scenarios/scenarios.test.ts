import { readdirSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { demo } from '../../test/support.ts';

vi.setConfig({ testTimeout: 180_000 });

const draftsIn = (path) => String(readdirSync(`${path}/drafts`).length);

test('on a bad day both agents meet every fault and finish, and only the baseline notifies twice', async () => {
  const { code, stdout, read, row, out } = await demo([]);
  expect(code).toBe(0);
  expect(stdout.match(/SIGKILL/g)).toHaveLength(2);
  expect(row('Drafts written')).toEqual([draftsIn(`${out}/bad-day-1/baseline`), draftsIn(`${out}/bad-day-1`)]);
  expect(read('bad-day-1/report.md')).toContain('8 of 8');
  expect(read('bad-day-1/baseline/report.md')).toBe(read('bad-day-1/report.md'));

  const [baseline, guarded] = row('Notifications sent twice').map(Number);
  expect([baseline > 0, guarded]).toEqual([true, 0]);
  const [baselineWasted, guardedWasted] = row('Requests wasted').map(Number);
  expect(guardedWasted).toBeLessThan(baselineWasted);
  for (const sign of ['"status":429', '"status":503', '"fault":"cut"', 'call.replayed'])
    expect(read('bad-day-1/trace.jsonl')).toContain(sign);
  expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
});

test('in a search outage both agents use the cache, and skip its bad path', async () => {
  const { code, stdout, read } = await demo(['--scenario', 'outage']);
  expect(code).toBe(0);
  expect(stdout).toMatch(/rate limit.*cache answers.*skipped.*Report written.*timeline\.html/s);
  expect(read('outage-1/report.md').match(/\*\*Skipped\.\*\* old\/.* does not exist/g)).toHaveLength(1);
  expect(read('outage-1/baseline/report.md')).toBe(read('outage-1/report.md'));
  expect(read('outage-1/timeline.html')).toContain('write_draft');
});

test('a model that never gives up is stopped as a loop, and its drafts are handed back', async () => {
  const { code, stdout, read } = await demo(['--scenario', 'stubborn']);
  expect(code).toBe(0);
  expect(stdout).toContain('Stopped as "loop"');
  expect(read('stubborn-1/partial-report.md').match(/^Source:/gm)).toHaveLength(3);
});

test('a revoked key stops the run at once, and a new key resumes it', async () => {
  const { code, stdout, read, row } = await demo(['--scenario', 'revoked-key']);
  expect(code).toBe(0);
  expect(stdout).toContain('Stopped as "fatal"');
  expect(row('Simulated model requests')).toEqual(['27']);
  expect(row('Requests answered twice')).toEqual(['0']);
  expect(read('revoked-key-1/report.md')).toContain('8 of 8');
});

test('a killed process resumes and redoes nothing', async () => {
  const { code, stdout, read, row } = await demo(['--scenario', 'crash']);
  expect(code).toBe(0);
  expect(stdout).toContain('killed by SIGKILL');
  expect(row('Simulated model requests')).toEqual(['26']);
  expect(row('Requests answered twice')).toEqual(['0']);
  expect(row('Notifications')).toEqual(['1']);
  expect(read('crash-1/report.md')).toContain('8 of 8');
});

test('three processes stop on one shared budget', async () => {
  const { code, stdout, row } = await demo(['--scenario', 'shared-budget']);
  expect(code).toBe(0);
  expect(new Set(stdout.match(/pid \d+\) stopped as "budget"/g)).size).toBe(3);
  expect(row('Seen by the model')).toEqual(['12']);
});

test('a comparison measures each agent', async () => {
  const { code, stdout, row } = await demo(['--compare', '1']);
  expect(code).toBe(0);
  expect(stdout).toContain('From a simulated model');
  const [impatient, baseline, guarded] = row('Drafts written').map(Number);
  expect(guarded).toBe(baseline);
  expect(impatient).toBeLessThanOrEqual(baseline);
  expect(row('Reports finished').slice(1)).toEqual(['1', '1']);
});
