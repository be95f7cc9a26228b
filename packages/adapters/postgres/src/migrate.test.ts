import { readFileSync } from 'node:fs';
import { findBudget } from '@evenkeel/budget';
import { storeSnapshots } from '@evenkeel/checkpoint';
import { createKeel } from 'evenkeel';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { query } from '../test/server.ts';
import { closedAfterTest, describeWithDatabase, newSchema } from '../test/setup.ts';
import { postgresStore } from './index.ts';
import { migrate } from './migrate.ts';
import { MIGRATIONS } from './migrations.ts';

const FIXTURE = readFileSync(new URL('../test/fixtures/schema-v1.sql', import.meta.url), 'utf8');

describeWithDatabase('migrations', (database) => {
  const open = (schema) => closedAfterTest(postgresStore(database.url, { schema }));
  const versions = async (schema) =>
    (await query(database.url, `SELECT version FROM ${schema}.evenkeel_migrations ORDER BY 1`)).map(
      (row) => row.version,
    );

  async function fromFixture() {
    const schema = newSchema(database);
    await query(database.url, FIXTURE.replaceAll('fixture_schema', schema));
    return schema;
  }

  async function migrateWith(schema, next) {
    const client = new pg.Client(database.url);
    await client.connect();
    await migrate(client, schema, [...MIGRATIONS, next]).finally(() => client.end());
  }

  test('are applied once when many workers start together', async () => {
    const schema = newSchema(database);
    await Promise.all(Array.from({ length: 12 }, () => open(schema).getRun('a')));
    expect(await versions(schema)).toEqual([1]);
  });

  test('read the runs, budgets and snapshots of version 1', async () => {
    const store = open(await fromFixture());
    const resumed = await createKeel({ store }).run({ id: 'ticket-42' }, async (run) => [
      run.input,
      await run.step('draft', () => 'ran again'),
      await run.waitFor('approval'),
    ]);
    expect(resumed.value).toEqual([{ customer: 7 }, 'Dear customer', 'approved']);
    expect(await storeSnapshots(store).load('crawl')).toEqual({ queue: ['a'] });
    const { limits, spent } = await (await findBudget('team', { ledger: store.ledger })).status();
    // The hold's process is long gone, so it is charged too.
    expect([limits.usd, spent.usd]).toEqual([5, 1.5]);
  });

  test('index the runs of version 1, and those that an earlier release goes on writing', async () => {
    const schema = await fromFixture();
    const store = open(schema);
    expect(await store.countRuns({})).toMatchObject([{ status: 'stopped', needs: 'worker', example: 'ticket-42' }]);
    await query(database.url, `UPDATE ${schema}.runs SET data = replace(data, '"waiting"', '"fatal"')`);
    expect(await store.countRuns({ facts: { reason: 'fatal' } })).toMatchObject([{ needs: 'person', count: 1 }]);
    expect(await store.listRuns({ facts: { reason: 'waiting' }, limit: 9 })).toEqual([]);
    expect(await versions(schema)).toEqual([1]);
  });

  test('do without the index where it may not be added, and without a fresh one where nothing may be written', async () => {
    const schema = await fromFixture();
    const readOnly = new URL(database.url);
    readOnly.searchParams.set('options', '-c default_transaction_read_only=on');
    const look = async () => {
      const store = closedAfterTest(postgresStore(readOnly.href, { schema }));
      const { runs } = createKeel({ store });
      return [await store.countRuns({}), (await runs.count()).needs.worker, (await runs.due()).length];
    };
    expect(await look()).toEqual([undefined, 1, 1]);
    await open(schema).getRun('a');
    expect(await look()).toEqual([[], 1, 1]);
  });

  test('do without the index while a backup is reading the runs, and add it at the next start', async () => {
    const schema = await fromFixture();
    const backup = new pg.Client(database.url);
    await backup.connect();
    await backup.query(`BEGIN; LOCK TABLE ${schema}.runs IN ACCESS SHARE MODE`);
    // A longer wait for the table's lock would hold up this store's own queries past their time limit.
    const store = closedAfterTest(postgresStore(database.url, { schema, timeoutMs: 5_000 }));
    const result = await createKeel({ store })
      .run({ id: 'r' }, () => 'saved')
      .finally(() => backup.end());
    expect([result.value, await store.countRuns({})]).toEqual(['saved', undefined]);
    expect(await open(schema).countRuns({})).toHaveLength(2);
  });

  test('leave a user who may only change rows working, before the owner adds the index and after', async () => {
    const schema = await fromFixture();
    const role = `${schema}_worker`;
    await query(
      database.url,
      `CREATE ROLE ${role}; GRANT USAGE ON SCHEMA ${schema} TO ${role};
      GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO ${role}`,
    );
    onTestFinished(() => query(database.url, `DROP OWNED BY ${role}; DROP ROLE ${role}`));
    const url = new URL(database.url);
    url.searchParams.set('options', `-c role=${role}`);
    const work = async (id) => {
      const store = closedAfterTest(postgresStore(url.href, { schema }));
      const keel = createKeel({ store });
      await keel.run({ id }, (run) => run.waitFor('go'));
      await keel.runs.act({ needs: 'person' }, { type: 'answer', name: 'go', value: true });
      return [(await keel.runs.due()).length, (await store.countRuns({})) !== undefined];
    };
    expect(await work('a')).toEqual([2, false]);
    await open(schema).getRun('a');
    expect(await work('b')).toEqual([3, true]);
    await query(database.url, `REVOKE EXECUTE ON FUNCTION ${schema}.index_runs FROM PUBLIC`);
    expect(await work('c')).toEqual([4, false]);
  });

  test('bring older tables up to date once, after which an older evenkeel refuses them', async () => {
    const schema = await fromFixture();
    const addColumn = (name) => `ALTER TABLE ${name}.runs ADD COLUMN later text`;
    await Promise.all([migrateWith(schema, addColumn), migrateWith(schema, addColumn)]);
    expect(await versions(schema)).toEqual([1, 2]);
    await expect(open(schema).getRun('a')).rejects.toMatchObject({ code: 'newer_format' });
  });

  test('leave nothing behind when one fails', async () => {
    const schema = newSchema(database);
    await expect(migrateWith(schema, () => 'SELECT 1 / 0')).rejects.toThrow(/division by zero/);
    expect(await query(database.url, 'SELECT FROM pg_namespace WHERE nspname = $1', [schema])).toEqual([]);
  });

  test("do not take over another program's tables", async () => {
    const schema = newSchema(database);
    await query(database.url, `CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.runs AS SELECT 1 AS mine`);
    await expect(open(schema).getRun('a')).rejects.toThrow(/tables of another program/);
    expect(await query(database.url, `SELECT * FROM ${schema}.runs`)).toEqual([{ mine: 1 }]);
  });
});
