import { statSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { classify, createKeel, type RunDetails, type Runs, type Store, sqliteStore } from 'evenkeel';
import { CliError } from '../cli-error.ts';

export const DEFAULTS = { db: '.evenkeel/runs.db', schema: 'evenkeel' } as const;
const CONNECT_TIMEOUT_MS = 10_000;

export interface StoreFlags {
  db: string;
  schema: string;
}

export function addStoreOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--db <file|url>', 'a SQLite file, or a postgres:// URL').env('EVENKEEL_DB').default(DEFAULTS.db),
    )
    .addOption(new Option('--schema <name>', 'the PostgreSQL schema').env('EVENKEEL_SCHEMA').default(DEFAULTS.schema));
}

export const schemeOf = (db: string): string | undefined => /^([a-z][a-z\d+.-]+):\/\//i.exec(db)?.[1]?.toLowerCase();

// A store makes whatever is missing, and a mistyped name would then pass for a database with no runs.

function openSqlite(path: string): Store {
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file?.size)
    throw new CliError('not_found', `There is no database at ${path}. Name yours with --db or EVENKEEL_DB.`);
  if (lacksRunTables(path)) {
    const hint = "For a gate's ledger, use `evenkeel-gate budgets list`.";
    throw new CliError('not_found', `The database ${path} has no tables for runs. ${hint}`);
  }
  return sqliteStore(path);
}

/** True for a database that a store would add its tables to. The store itself explains any other fault. */
function lacksRunTables(path: string): boolean {
  try {
    const db = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
    try {
      const tables = db.prepare('SELECT DISTINCT tbl_name AS name FROM sqlite_schema').all();
      return tables.every(({ name }) => /^(?:sqlite|evenkeel)_(?!format$)/.test(String(name)));
    } finally {
      db.close();
    }
  } catch {
    return false;
  }
}

async function openPostgres(url: string, schema: string): Promise<Store> {
  const [{ default: pg }, { postgresStore }] = await Promise.all([import('pg'), import('@evenkeel/postgres')]).catch(
    (cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'ERR_MODULE_NOT_FOUND') throw cause;
      throw new CliError('not_found', 'To open a postgres:// URL, install @evenkeel/postgres beside the CLI.', {
        cause,
      });
    },
  );
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  const { rowCount } = await client
    .connect()
    .then(() => client.query("SELECT FROM pg_tables WHERE schemaname = $1 AND tablename LIKE 'evenkeel%'", [schema]))
    .catch((cause: unknown) => {
      throw new CliError('unreadable', `Cannot open the PostgreSQL database: ${classify(cause).message}`, { cause });
    })
    .finally(() => client.end());
  if (rowCount) return postgresStore(url, { schema });
  throw new CliError(
    'not_found',
    `The database has no evenkeel tables in the schema ${schema}. Name yours with --schema.`,
  );
}

async function openStore({ db, schema }: StoreFlags): Promise<Store> {
  const scheme = schemeOf(db);
  if (scheme === undefined) return openSqlite(db);
  if (scheme === 'postgres' || scheme === 'postgresql') return openPostgres(db, schema);
  // Only the scheme is quoted, as a URL may hold a password.
  throw new CliError('usage', `--db takes a SQLite file or a postgres:// URL, not a ${scheme}:// URL.`);
}

/** Opens a database that exists, for as long as `work` takes. */
export async function withRuns<Value>(
  flags: StoreFlags,
  work: (runs: Runs, store: Store) => Promise<Value>,
): Promise<Value> {
  const store = await openStore(flags);
  return work(createKeel({ store }).runs, store).finally(() => store.close());
}

export async function findRun(runs: Runs, id: string): Promise<RunDetails> {
  const run = await runs.inspect(id);
  if (run) return run;
  throw new CliError(
    'not_found',
    `There is no run ${JSON.stringify(id)}. \`evenkeel runs list\` shows those that exist.`,
  );
}
