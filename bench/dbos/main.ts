// Runs the same durable steps on evenkeel and on DBOS, against one throw-away PostgreSQL with its default settings.
import { createRequire } from 'node:module';
import { postgresStore } from '@evenkeel/postgres';
import { createKeel } from 'evenkeel';
import { exitOnInterrupt } from '../../packages/adapters/postgres/scripts/child.ts';
import { query, startPostgres } from '../../packages/adapters/postgres/test/server.ts';
import { elapsedMs, interleaved, machine, median, report, rounded, twoKb } from '../measure.ts';

const STEPS = 2_000;
const RUNS_AT_ONCE = [1, 50];
const ROUNDS = 5;
/** As many as the pool that evenkeel makes. */
const CONNECTIONS = 10;

/** What is used of DBOS, whose own types are not there until it is installed. */
interface Dbos {
  setConfig(config: object): void;
  registerWorkflow(body: Contender['run'], config: { name: string }): Contender['run'];
  runStep(step: () => Promise<string>, config: { name: string }): Promise<string>;
  launch(): Promise<void>;
  shutdown(): Promise<void>;
}

interface Contender {
  schema: string;
  /** One run, whose steps are each saved before the next begins. */
  run(steps: number): Promise<void>;
  close(): Promise<void>;
}

const step = async (): Promise<string> => twoKb();

function onEvenkeel(url: string): Contender {
  const schema = 'evenkeel';
  const store = postgresStore(url, { schema });
  const keel = createKeel({ store });
  return {
    schema,
    async run(steps: number): Promise<void> {
      const result = await keel.run({}, async (run) => {
        for (let n = 0; n < steps; n++) await run.step('step', step);
      });
      if (result.status !== 'completed') throw new Error(result.message);
    },
    close: () => store.close(),
  };
}

async function onDbos(url: string): Promise<Contender> {
  // With this variable DBOS would connect to its maker's service, whatever it is configured to do.
  delete process.env.DBOS__CLOUD;
  const { DBOS } = createRequire(import.meta.url)('@dbos-inc/dbos-sdk') as { DBOS: Dbos };
  const schema = 'dbos';
  DBOS.setConfig({
    name: 'bench',
    systemDatabaseUrl: url,
    systemDatabaseSchemaName: schema,
    systemDatabasePoolSize: CONNECTIONS,
    enableOTLP: false,
    tracingEnabled: false,
    runAdminServer: false,
    logLevel: 'error',
  });
  const body = async (steps: number): Promise<void> => {
    for (let n = 0; n < steps; n++) await DBOS.runStep(step, { name: 'step' });
  };
  const run = DBOS.registerWorkflow(body, { name: 'steps' });
  await DBOS.launch();
  return { schema, run, close: () => DBOS.shutdown() };
}

async function diskMb(url: string, schema: string): Promise<number> {
  const tables = "FROM pg_class WHERE relkind = 'r' AND relnamespace = $1::regnamespace";
  const [row] = await query(url, `SELECT sum(pg_total_relation_size(oid)) AS bytes ${tables}`, [schema]);
  return Number(row?.bytes) / 1e6;
}

async function measure(url: string, { schema, run }: Contender, runs: number): Promise<{ ms: number; mb: number }> {
  const before = await diskMb(url, schema);
  const ms = await elapsedMs(() => Promise.all(Array.from({ length: runs }, () => run(STEPS / runs))));
  return { ms, mb: (await diskMb(url, schema)) - before };
}

exitOnInterrupt();
const { url, remove } = await startPostgres();
const [evenkeel, dbos] = [onEvenkeel(url), await onDbos(url)];
try {
  // The first run makes evenkeel's tables.
  for (const { run } of [evenkeel, dbos]) await run(1);
  const settings = ['server_version', 'fsync', 'synchronous_commit'];
  const shown = await query(url, 'SELECT name, setting FROM pg_settings WHERE name = ANY($1)', [settings]);
  console.log(`${machine()}; PostgreSQL ${shown.map(({ name, setting }) => `${name} = ${setting}`).join(', ')}`);

  const rows: Record<string, object> = {};
  for (const runs of RUNS_AT_ONCE) {
    const samples = await interleaved(ROUNDS, {
      evenkeel: () => measure(url, evenkeel, runs),
      DBOS: () => measure(url, dbos, runs),
    });
    const ourMs = median(samples.evenkeel.map(({ ms }) => ms));
    for (const [name, taken] of Object.entries(samples)) {
      const ms = median(taken.map((sample) => sample.ms));
      rows[`${name}, ${runs === 1 ? 'one run' : `${runs} runs at once`}`] = {
        ms: rounded(ms),
        '× evenkeel': rounded(ms / ourMs),
        'steps a second': rounded((STEPS * 1000) / ms),
        MB: rounded(median(taken.map(({ mb }) => mb))),
      };
    }
  }
  report(`${STEPS} steps of 2 KB on PostgreSQL (median of ${ROUNDS})`, rows);
} finally {
  for (const { close } of [evenkeel, dbos]) await close();
  await remove();
}
