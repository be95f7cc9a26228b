import type pg from 'pg';
import { Connections, type Work } from './connections.ts';
import { postgresFailure } from './failure.ts';
import { whileLocked } from './locked.ts';
import { migrate } from './migrate.ts';
import { type PostgresOptions, type Settings, toSettings } from './options.ts';
import { openPool } from './pool.ts';
import { addIndex } from './run-index.ts';

const SERIALIZATION_FAILURE = '40001';

/** One schema, migrated on first use. Each `action` finishes the sentence "Cannot …" in a `CheckpointError`. */
export class Database {
  readonly settings: Settings;
  readonly connections: Connections;
  /** Quoted, for use in a statement. */
  readonly schema: string;
  /** Known once it is ready. False where this user may not add or write the index of runs, and the store does without. */
  isIndexed = false;
  #migrated: Promise<void> | undefined;

  constructor(owner: string, target: string | pg.Pool, options: PostgresOptions) {
    this.settings = toSettings(owner, options);
    const { schema, timeoutMs } = this.settings;
    this.connections = new Connections(openPool(owner, target, timeoutMs), timeoutMs);
    this.schema = `"${schema}"`;
  }

  /** Runs one statement, as a transaction of its own. */
  rows<Row extends pg.QueryResultRow>(action: string, sql: string, values: unknown[]): Promise<Row[]> {
    return this.#run(action, async (client) => {
      for (;;) {
        try {
          return (await client.query<Row>(sql, values)).rows;
        } catch (error) {
          // Where the default isolation is stricter than read committed, the loser of a race is undone and must ask again.
          if ((error as pg.DatabaseError).code !== SERIALIZATION_FAILURE) throw error;
        }
      }
    });
  }

  /** Runs a transaction that no other with the same `lock`, in any process, overlaps. */
  locked<Result>(action: string, lock: string, work: Work<Result>): Promise<Result> {
    const name = `${this.schema} ${lock}`;
    return this.#run(action, (client) => whileLocked(client, name, () => work(client)), name);
  }

  /** A failure is not remembered, so a store that was made while the server was down works once it is back. */
  ready(): Promise<void> {
    this.#migrated ??= this.connections
      .use((client) => migrate(client, this.settings.schema))
      .then(() => this.#addIndex())
      .catch((error) => {
        this.#migrated = undefined;
        throw postgresFailure(`open the schema ${this.schema}`, error);
      });
    return this.#migrated;
  }

  async #addIndex(): Promise<void> {
    const added = this.connections.use((client) => addIndex(client, this.settings.schema));
    this.isIndexed = await added.catch(() => false);
  }

  async #run<Result>(action: string, work: Work<Result>, line?: string): Promise<Result> {
    await this.ready();
    try {
      return await this.connections.use(work, line);
    } catch (error) {
      throw postgresFailure(action, error);
    }
  }
}
