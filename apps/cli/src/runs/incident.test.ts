import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { postgresStore } from '@evenkeel/postgres';
import { openFleet } from '@evenkeel/postgres/fleet';
import { sqliteStore } from 'evenkeel';
import { expect, onTestFinished, test } from 'vitest';
import { closedAfterTest, describeWithDatabase, newSchema } from '../../../../packages/adapters/postgres/test/setup.ts';
import { workspace } from '../../test/cli.ts';
import { idsOf, supportAgent } from '../../test/stuck-runs.ts';

const PATIENT = { timeout: 120_000, interval: 500 };

describeWithDatabase('an incident on PostgreSQL', (database) => {
  test('81 stuck runs are repaired in five commands, none of which has the agent', { timeout: 300_000 }, async () => {
    const schema = newSchema(database);
    const store = closedAfterTest(postgresStore(database.url, { schema }));
    const { keel, world, resume } = supportAgent(store);
    const fleet = closedAfterTest(await openFleet({ keel, store, maxAttempts: 1 }));
    for (const [order, id] of idsOf({ key: 50, bug: 10, costly: 12, approval: 8, doubt: 1 }).entries()) {
      await fleet.submit({ id, input: { order } });
    }
    await fleet.work(resume, { sweepMs: 1_000 });
    await expect.poll(async () => (await keel.runs.count()).byStatus, PATIENT).toEqual({ stopped: 71, set_aside: 10 });

    const { run } = workspace();
    const runs = (...words) => run(['runs', ...words], { env: { EVENKEEL_DB: database.url, EVENKEEL_SCHEMA: schema } });
    const { stdout } = await runs('count');
    const groups = [...stdout.matchAll(/^ +(\d+) {2}([\da-f]{8}) .* (retry|top-up|answer|resolve) /gm)];
    expect(groups.map(([, count, , next]) => `${count} ${next}`)).toEqual([
      '50 retry',
      '12 top-up',
      '10 retry',
      '8 answer',
      '1 resolve',
    ]);

    Object.assign(world, { hasKey: true, hasBug: false });
    expect((await runs('top-up', '--cause', groups[1][2], '--usd', '1')).stdout).toContain('Topped up 12 runs.');
    expect((await runs('answer', 'approval', 'true', '--reason', 'waiting')).stdout).toContain('Answered 8 runs.');
    expect((await runs('resolve', 'doubt-1', 'refund', '--done')).code).toBe(0);
    expect(await runs('retry', '--dead-letters')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Handed back 60 runs.'),
    });

    await expect.poll(async () => (await keel.runs.count()).byStatus, PATIENT).toEqual({ completed: 81 });
    expect([world.refunds.length, await fleet.deadLetters()]).toEqual([1, []]);
  });
});

async function onSqlite(counts) {
  const { run, path, folder } = workspace();
  const agent = supportAgent(closedAfterTest(sqliteStore(path('.evenkeel/runs.db'))));
  for (const id of idsOf(counts)) await agent.start(id);
  return { ...agent, folder, runs: (...words) => run(['runs', ...words]) };
}

test('a dry run changes nothing, and the real one reports each run', { timeout: 120_000 }, async () => {
  const { runs, keel } = await onSqlite({ key: 2, approval: 1, fine: 1 });
  const dry = await runs('retry', '--needs', 'person', '--since', '1h', '--dry-run');
  expect([dry.code, await keel.runs.due()]).toEqual([3, []]);
  expect(dry.stdout).toContain(
    'not done  Run "approval-1" is waiting for an answer.\nWould hand back 2 runs, and leave 1 alone.',
  );
  expect((await runs('dead-letters')).stdout).toMatch(/key-2 .*key refused.*\nkey-1 .*\n$/);

  const { code, json } = await runs('cancel', 'key-1', 'fine-1', '--by', 'ops', '--json');
  expect([code, json.results]).toMatchObject([
    3,
    [
      { id: 'key-1', done: true },
      { id: 'fine-1', done: false, code: 'wrong_state' },
    ],
  ]);
  expect((await keel.runs.inspect('key-1')).actions).toMatchObject([{ type: 'cancel', by: 'ops' }]);
  expect(await runs('retry', 'nope', '--json')).toMatchObject({ code: 1, json: { error: { code: 'not_found' } } });
});

test.each([
  [['cancel'], /either runs' ids, or a filter/],
  [['cancel', 'key-1', '--tenant', 'acme'], /either runs' ids, or a filter/],
  [['cancel', '--search', ''], /1 to 200 characters/],
  [['top-up', 'key-1'], /how much to add/],
  [['answer', 'approval', 'no', '--reason', 'waiting'], /Write false for the boolean/],
])('%j is refused', { timeout: 60_000 }, async (words, message) => {
  const { code, stderr } = await workspace().run(['runs', ...words]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('evenkeel ui prints its address, serves the database, and ends on a signal', { timeout: 60_000 }, async () => {
  const { folder: cwd } = await onSqlite({ key: 1 });
  const words = [
    '--conditions=evenkeel-source',
    join(import.meta.dirname, '../main.ts'),
    'ui',
    '--port',
    '0',
    '--json',
  ];
  const child = spawn(process.execPath, words, { cwd, env: {} });
  onTestFinished(() => child.kill('SIGKILL'));
  const { url, token } = JSON.parse((await once(child.stdout, 'data'))[0]);
  const headers = { authorization: `Bearer ${token}`, accept: 'text/event-stream' };
  const { value } = await (await fetch(new URL('/api/overview', url), { headers })).body.getReader().read();
  expect(Buffer.from(value).toString()).toMatch(/^data: {"total":1,/);
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([0, null]);
});
