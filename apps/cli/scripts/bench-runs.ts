// Times the queries behind the console and the recovery queue on a store of many runs, with its index and without,
// and what the index adds to saving a run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { postgresStore } from '@evenkeel/postgres';
import { createKeel, memoryStore, type Run, type Runs, type Store, type StoredRun, sqliteStore } from 'evenkeel';
import { postgresFolder, query, startPostgres } from '../../../packages/adapters/postgres/test/server.ts';
import { table } from '../src/terminal/text.ts';

const { values } = parseArgs({
  options: { runs: { type: 'string', default: '100000' }, 'sqlite-only': { type: 'boolean' } },
});
const RUNS = Number(values.runs);
const ROUNDS = 5;
const WRITERS = 8;
const SAVED_RUNS = 1_000;
/** Five runs are answered, so that they are due. */
const ANSWERED = [0, 10, 20, 30, 40];

/** One real run of each kind, to copy. Of ten runs, three wait for an answer, and two have stopped or failed. */
async function samples(): Promise<StoredRun[]> {
  const store = memoryStore();
  const keel = createKeel({ store });
  const chat = keel.model('chat', () => Promise.reject(Object.assign(new Error('Incorrect API key'), { status: 401 })));
  const wait = (run: Run): unknown => run.waitFor('approval');
  const done = (): string => 'Your order left our warehouse on Monday. '.repeat(10);
  const bodies = [
    wait,
    wait,
    wait,
    () => chat(),
    () => Promise.reject(new Error('No order #N')),
    ...Array(5).fill(done),
  ];
  for (const [id, body] of bodies.entries()) {
    const input = { question: 'Where is my order #N? It was due last week.', customer: 'c#N@example.com' };
    await keel.run({ id: String(id), tenant: 'tenant-#T', input }, body).catch(() => {});
  }
  return Promise.all(bodies.map(async (_body, id) => (await store.getRun(String(id))) as StoredRun));
}

async function fill(store: Store): Promise<void> {
  const kinds = await samples();
  const save = async (n: number): Promise<void> => {
    const { status, data: sample } = kinds[n % kinds.length] as StoredRun;
    const run = { status, data: sample.replaceAll('#N', String(n)).replace('#T', String(n % 5_000)) };
    const taken = await store.acquire(`ticket-${n}`, { ...run, status: 'running', createdAt: Date.now() });
    if (taken) await store.write(taken.lease, { run, release: true });
  };
  const write = async (first: number): Promise<void> => {
    for (let n = first; n < RUNS; n += WRITERS) await save(n);
  };
  await Promise.all(Array.from({ length: WRITERS }, (_, first) => write(first)));
  for (const n of ANSWERED) await createKeel({ store }).runs.answer(`ticket-${n}`, 'approval', true);
}

/** Each gives a number, which must be the same with the index and without. */
const QUERIES: Record<string, (runs: Runs) => Promise<number>> = {
  'the newest 50': async (runs) => (await runs.list({ limit: 50 })).length,
  'count, and group by cause': async (runs) => (await runs.count()).needs.person,
  "one small tenant's runs": async (runs) => (await runs.list({ tenant: 'tenant-7', limit: 50 })).length,
  'search for one old run': async (runs) => (await runs.list({ search: 'c77@example', limit: 50 })).length,
  'the runs that are due': async (runs) => (await runs.due()).length,
};

async function timed(work: () => Promise<number>, rounds: number): Promise<{ ms: number; found: number }> {
  const results = [];
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    const found = await work();
    results.push({ found, ms: Math.round(performance.now() - began) });
  }
  return results.sort((a, b) => a.ms - b.ms)[Math.floor(rounds / 2)] as (typeof results)[number];
}

async function measure(
  name: string,
  store: Store,
  sql: (statement: string) => unknown,
  indexTable: string,
): Promise<void> {
  await fill(store);
  await sql('ANALYZE');
  const { countRuns: _countRuns, ...plain } = store;
  const withoutIndex: Store = { ...plain, listRuns: (asked) => store.listRuns({ ...asked, facts: undefined }) };
  const rows = [];
  for (const [label, ask] of Object.entries(QUERIES)) {
    const indexed = await timed(() => ask(createKeel({ store }).runs), ROUNDS);
    const scanned = await timed(() => ask(createKeel({ store: withoutIndex }).runs), 1);
    if (indexed.found !== scanned.found) throw new Error(`${label}: found ${indexed.found} and ${scanned.found}`);
    rows.push([label, indexed.found, indexed.ms, scanned.ms]);
  }
  await sql(`UPDATE ${indexTable} SET indexed = 0, inbox_seen = 0`);
  const first = await timed(async () => (await createKeel({ store }).runs.count()).total, 1);
  rows.push(['first count after an upgrade', first.found, first.ms]);
  console.log(`\n${name}, ${RUNS} runs\n${table(['QUERY', 'FOUND', 'MS', 'MS WITHOUT THE INDEX'], rows)}`);
  await store.close();
}

/** A store does without its index if a table has taken one of the index's names. */
async function measureSaving(name: string, indexed: Store, plain: Store): Promise<void> {
  if (!(await indexed.countRuns?.({})) || (await plain.countRuns?.({})))
    throw new Error('Only one may have the index.');
  const sides = [indexed, plain].map((store) => ({ keel: createKeel({ store }), times: [] as number[] }));
  for (let n = 0; n < SAVED_RUNS; n++) {
    // They take turns, so that both meet the same load.
    for (const { keel, times } of n % 2 ? sides : sides.toReversed()) {
      const began = performance.now();
      const input = { question: `Where is my order ${n}?` };
      await keel.run({ id: `ticket-${n}`, input }, (run) => run.step('draft', () => 'It left on Monday.'));
      times.push(performance.now() - began);
    }
  }
  const [withIt, without] = sides.map(({ times }) => times.sort((a, b) => a - b)[SAVED_RUNS / 2]?.toFixed(2));
  console.log(`\n${name}: a run of one step takes ${withIt} ms with the index, and ${without} ms without.`);
  await Promise.all([indexed.close(), plain.close()]);
}

const { DatabaseSync } = process.getBuiltinModule('node:sqlite');
const folder = mkdtempSync(join(tmpdir(), 'evenkeel-bench-'));
try {
  const path = join(folder, 'runs.db');
  const store = sqliteStore(path, { durability: 'process' });
  const db = new DatabaseSync(path);
  // Nothing gathers statistics in a user's SQLite file, whereas PostgreSQL does so by itself.
  await measure('SQLite', store, (statement) => statement === 'ANALYZE' || db.exec(statement), 'evenkeel_run_facts');
  db.close();

  const plain = new DatabaseSync(join(folder, 'plain.db'));
  plain.exec('CREATE TABLE evenkeel_runs_due (taken)');
  plain.close();
  const open = (name: string): Store => sqliteStore(join(folder, name), { durability: 'process' });
  await measureSaving('SQLite', open('indexed.db'), open('plain.db'));
} finally {
  rmSync(folder, { recursive: true });
}

if (postgresFolder && !values['sqlite-only']) {
  const { url, remove } = await startPostgres();
  try {
    await measure('PostgreSQL', postgresStore(url), (statement) => query(url, statement), 'evenkeel.runs');
    await query(url, 'CREATE SCHEMA plain; CREATE TABLE plain.runs_due ()');
    await measureSaving(
      'PostgreSQL',
      postgresStore(url, { schema: 'indexed' }),
      postgresStore(url, { schema: 'plain' }),
    );
  } finally {
    await remove();
  }
} else console.log('\nPostgreSQL was left out.');
