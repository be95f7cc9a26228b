import { randomBytes } from 'node:crypto';
import { chmodSync, copyFileSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as wait } from 'node:timers/promises';
import { fakeClock } from '@evenkeel/errors/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { fixture, startChild, tempFolder } from '../test/storage-harness.ts';
import { entriesOf, take } from './conformance/context.ts';
import { sqliteStore } from './sqlite-store.ts';
import { storeConformance } from './testing.ts';

const newPath = () => join(tempFolder(), 'runs.db');
const failure = (code, text) => ({ name: 'CheckpointError', code, message: expect.stringMatching(text) });

function open(path, options) {
  const store = sqliteStore(path, options);
  onTestFinished(store.close);
  return store;
}

function execute(path, sql) {
  const database = new DatabaseSync(path);
  database.exec(sql);
  database.close();
}

function copyOfFixture() {
  const path = newPath();
  copyFileSync(fixture('store-v1.db'), path);
  return path;
}

describe('conformance', () => {
  const cases = storeConformance(({ leaseMs }) => {
    const [path, clock] = [newPath(), fakeClock()];
    const [store, other] = ['full', 'process'].map((durability) => sqliteStore(path, { leaseMs, clock, durability }));
    return { store, other, advance: clock.advance };
  });
  for (const { name, run } of cases) test(name, run);
});

describe('the file', () => {
  test('reads format 1', async () => {
    const store = open(copyOfFixture());
    const id = 'ticket-42/é\0';
    const run = { id, status: 'stopped', resumeAt: 30, data: '{}', createdAt: 10, updatedAt: 20, inboxVersion: 1 };
    expect(await store.listRuns({ limit: 9 })).toEqual([{ ...run, held: false }]);
    expect(await entriesOf(store, id)).toEqual([['draft', '["first draft"]']]);
    expect(await store.getInbox(id)).toEqual(new Map([['approval', '[true]']]));
    expect(await store.getSnapshot('job')).toBe('saved');
  });

  test('is indexed without a new format, and again after an earlier release has written to it', async () => {
    const path = copyOfFixture();
    const store = open(path);
    const earlierReleaseSaves = (tenant) => {
      const data = JSON.stringify({ format: 2, salt: 's', tenant, epoch: 1, crashes: 0, inboxSeen: 0, ending: {} });
      execute(path, `UPDATE evenkeel_runs SET status = 'failed'; UPDATE evenkeel_run_data SET data = '${data}'`);
    };
    const runsOf = async (tenant) => (await store.listRuns({ facts: { tenant }, limit: 9 })).length;
    earlierReleaseSaves('first');
    expect([await runsOf('first'), await runsOf('second')]).toEqual([1, 0]);
    earlierReleaseSaves('second');
    expect([await runsOf('first'), await runsOf('second')]).toEqual([0, 1]);
    expect(await store.countRuns({})).toMatchObject([{ status: 'failed', count: 1 }]);
    const database = new DatabaseSync(path);
    expect(database.prepare('SELECT version FROM evenkeel_format').get().version).toBe(1);
    database.close();
  });

  test('is indexed without upsetting a statement that an earlier release has prepared', () => {
    const path = copyOfFixture();
    const database = new DatabaseSync(path);
    const getRuns = database.prepare('SELECT * FROM evenkeel_runs LEFT JOIN evenkeel_run_data USING (run)');
    const before = getRuns.all();
    open(path);
    expect(getRuns.all()).toEqual(before);
    database.close();
  });

  test('is private, with its WAL and the folders made for it', async () => {
    const folder = join(tempFolder(), 'a/b');
    await take(open(join(folder, 'runs.db')), 'run');
    const modes = ['..', '.', 'runs.db', 'runs.db-wal', 'runs.db-shm'].map(
      (name) => statSync(join(folder, name)).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o700, 0o600, 0o600, 0o600]);
  });

  test('may hold the tables of a budget ledger, made first', async () => {
    const path = newPath();
    execute(path, 'CREATE TABLE evenkeel_budget_accounts (id TEXT PRIMARY KEY); PRAGMA user_version = 7');
    expect((await take(open(path), 'run')).runId).toBe('run');
  });

  test('holds 2,000 entries of 2.3 KB in under 6.5 MB, WAL included', async () => {
    const path = newPath();
    const store = open(path, { durability: 'process' });
    const lease = await take(store, 'run');
    for (let turn = 0; turn < 2000; turn++) {
      await store.write(lease, { put: [{ key: randomBytes(15).toString('hex'), body: 'x'.repeat(2300) }] });
    }
    const sizes = readdirSync(dirname(path)).map((name) => statSync(join(dirname(path), name)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(6_500_000);
  });

  test.each([
    ['text', (path) => writeFileSync(path, 'notes\n'.repeat(500)), 'corrupt', /not a SQLite database/],
    ['one byte', (path) => writeFileSync(path, 'x'), 'corrupt', /not a SQLite database/],
    ['cut short', (path) => truncateSync(path, 5000), 'corrupt', /corrupt/],
    ['newer', (path) => execute(path, 'UPDATE evenkeel_format SET version = 2'), 'newer_format', /upgrade/],
    [
      "someone else's",
      (path) => {
        truncateSync(path);
        execute(path, 'CREATE TABLE customers (name TEXT)');
      },
      'corrupt',
      /another program's database.*customers/,
    ],
  ])('is refused and left alone when it is %s', (_, damage, code, text) => {
    const path = copyOfFixture();
    damage(path);
    const before = readFileSync(path);
    expect(() => sqliteStore(path)).toThrow(expect.objectContaining(failure(code, text)));
    expect(readFileSync(path).equals(before)).toBe(true);
    expect(readdirSync(dirname(path))).toEqual(['runs.db']);
  });

  test('does not pass off a changed byte as a saved result', async () => {
    const path = copyOfFixture();
    writeFileSync(path, readFileSync(path, 'latin1').replace('first draft', 'first graft'), 'latin1');
    await expect(open(path).getEntries('ticket-42/é\0')).rejects.toMatchObject(failure('corrupt', /checksum/));
  });

  test('cannot be a folder, or be under a file', () => {
    expect(() => sqliteStore(tempFolder())).toThrow(expect.objectContaining(failure('storage', /is a folder/)));
    expect(() => sqliteStore(join(copyOfFixture(), 'a.db'))).toThrow(/is a file, not a folder/);
  });
});

test('a change that fails half-way leaves nothing, and the store goes on', async () => {
  const store = open(':memory:');
  const lease = await take(store, 'run');
  const put = [{ key: 'k', body: '1' }];
  await expect(store.write(lease, { put, run: { status: null, data: '' } })).rejects.toMatchObject({ code: 'storage' });
  expect(await store.getEntries('run')).toEqual([]);
  await store.write(lease, { put });
  expect(await store.getEntries('run')).toEqual(put);
});

test('closing frees the leases of that handle, and later calls say so', async () => {
  const path = newPath();
  const [store, other] = [open(path), open(path)];
  await take(store, 'mine');
  await take(other, 'theirs');
  await store.close();
  expect([(await other.getRun('mine')).held, (await other.getRun('theirs')).held]).toEqual([false, true]);
  await expect(store.getRun('mine')).rejects.toMatchObject(failure('storage', /not open/));
});

test('names a bad option', () => {
  expect(() => sqliteStore(newPath(), { leaseMs: Infinity })).toThrow('sqliteStore: leaseMs must be');
});

describe('with real processes', () => {
  async function expectWhole(path, acknowledged) {
    const store = open(path);
    const run = await store.getRun('run');
    expect(Number(run.data)).toBeGreaterThanOrEqual(acknowledged);
    expect(await store.getEntries('run')).toHaveLength(2 * Number(run.data));
    expect(run.held).toBe(false);
    await store.close();
  }

  test('SIGKILL loses no acknowledged change, tears none, and frees the lease at once', async () => {
    const path = newPath();
    for (const delayMs of [0, 7, 23, 60]) {
      const child = startChild(['write', path]);
      let last = await child.next();
      await wait(delayMs);
      await child.kill();
      for (let count = last; count; count = await child.next()) last = count;
      await expectWhole(path, last);
    }
  });

  test('a holder paused past its lease is replaced, and cannot write when it wakes', async () => {
    const path = newPath();
    const child = startChild(['hold', path, '300']);
    await child.next();
    child.signal('SIGSTOP');
    const store = open(path);
    await vi.waitFor(() => take(store, 'run'), 20_000);
    child.signal('SIGCONT');
    child.go();
    expect(await child.next()).toMatchObject({ code: 'lease_lost' });
    expect(await store.getEntries('run')).toEqual([]);
  });

  test('of four that open a new file and race for one id, exactly one wins', async () => {
    const folder = tempFolder();
    const children = Array.from({ length: 4 }, () => startChild(['race', folder]));
    const reports = () => Promise.all(children.map((child) => child.next()));
    await reports();
    for (let round = 0; round < 25; round++) {
      for (const child of children) child.go();
      expect((await reports()).sort()).toEqual([false, false, false, true]);
    }
  });

  test('a full disk is named, and loses nothing', async () => {
    const path = newPath();
    const child = startChild(['write', path], 'ulimit -f 600; exec "$@"');
    let [last, report] = [0, await child.next()];
    while (typeof report === 'number') [last, report] = [report, await child.next()];
    expect(report).toMatchObject(failure('storage', /disk is full/));
    expect(last).toBeGreaterThan(0);
    await child.kill();
    await expectWhole(path, last);
  });

  test.each([
    ['new', newPath],
    ['existing', copyOfFixture],
  ])('a read-only folder is named, for a file that is %s', async (_, makePath) => {
    const path = makePath();
    chmodSync(dirname(path), 0o555);
    const report = await startChild(['write', path, 'unprivileged']).next();
    chmodSync(dirname(path), 0o700);
    expect(report).toMatchObject(failure('storage', /read-only/));
  });
});
