import { hash, randomUUID } from 'node:crypto';
import type { Ledger } from '@evenkeel/budget';
import type { Change, Lease, RunCount, RunFields, RunQuery, Store, StoredEntry, StoredRun } from '@evenkeel/checkpoint';
import { processState, thisProcess } from '@evenkeel/core/process';
import type pg from 'pg';
import { Database } from './database.ts';
import { type CountRow, leaseLost, needsFreshIndex, toRunCount, toStoredRun } from './journal.ts';
import { hashOf, quote, unquote } from './names.ts';
import type { PostgresOptions } from './options.ts';
import { ledgerOn } from './postgres-ledger.ts';
import { findStale, toIndexed } from './run-index.ts';
import { countQuery, listQuery, type RunRow, storeQueries } from './store-queries.ts';

export interface PostgresStore extends Store {
  /** For budgets that outlive a run or span machines. It shares the store's connections, and closes with the store. */
  readonly ledger: Ledger;
}

/** Lets the fleet share a store's connections. */
export const databases: WeakMap<Store, Database> = new WeakMap();

/**
 * A store that any number of machines can share. It connects, and makes or upgrades its tables, on first use.
 * Your own pool stays open when the store is closed.
 *
 * @example
 * const keel = createKeel({ store: postgresStore('postgres://app@db.internal/agents') });
 */
export function postgresStore(urlOrPool: string | pg.Pool, options: PostgresOptions = {}): PostgresStore {
  const db = new Database('postgresStore', urlOrPool, options);
  const store = { ...storeOn(db), ledger: { ...ledgerOn(db), close: async (): Promise<void> => {} } };
  databases.set(store, db);
  return store;
}

const holderIsDead = ({ holder, silent_ms }: RunRow): boolean =>
  processState(holder, Date.now() - silent_ms) === 'dead';
const isHeld = (row: RunRow): boolean => row.token !== null && row.silent_ms < row.lease_ms && !holderIsDead(row);

const view = (row: RunRow, held: boolean = isHeld(row)): StoredRun =>
  toStoredRun({ ...row, id: unquote(row.id) }, held);

/** The arguments of `write_run`. */
function toArguments(lease: Lease, { run, updatedAt, remove = [], put = [], release, durable }: Change): unknown[] {
  const bodies = new Map(put.map(({ key, body }) => [key, body]));
  // A holder can outlive a crash of the server, and would write on past a change that the crash had taken.
  // So only a bare renewal skips the wait for the disk.
  const mayBeLost = durable === false && !run && !release && remove.length + put.length === 0;
  const fence = [hashOf(lease.runId), lease.token, release === true, !mayBeLost];
  return [...fence, run?.status, run?.resumeAt, run?.data, updatedAt, remove, [...bodies.keys()], [...bodies.values()]];
}

function storeOn(db: Database): Store {
  const { leaseMs } = db.settings;
  const sql = storeQueries(db.schema);
  /** Run id by token, for the leases that this handle has taken and not ended. */
  const leases = new Map<string, string>();

  const findRun = async (runId: string): Promise<RunRow | undefined> =>
    (await db.rows<RunRow>('read a run', sql.getRun, [hashOf(runId)]))[0];

  async function claim(lease: Lease, statement: string, ...values: unknown[]): Promise<RunRow | undefined> {
    const holder = [hashOf(lease.runId), lease.token, thisProcess, leaseMs];
    return (await db.rows<RunRow>("take a run's lease", statement, [...holder, ...values]))[0];
  }

  async function takeOver(lease: Lease): Promise<RunRow | undefined> {
    const known = await findRun(lease.runId);
    if (!known || isHeld(known)) return undefined;
    // The statement looks at the time again, since a holder that is alive may have written meanwhile.
    return claim(lease, sql.take, holderIsDead(known) ? known.token : null);
  }

  /** Indexes what an earlier release wrote. */
  async function indexStale(): Promise<void> {
    for (let after: unknown[] = [-Infinity, Buffer.alloc(0)]; ; ) {
      const rows = await db.rows<RunRow>('index runs', findStale(db.schema), after);
      const stale = rows.map((row) => ({ ...row, id: unquote(row.id) }));
      const last = stale.at(-1);
      if (!last) return;
      await db.rows('index runs', sql.index, [toIndexed(stale)]);
      after = [last.created_at, hashOf(last.id)];
    }
  }

  let indexing: Promise<void> | undefined;
  /** Rows that cannot be indexed, as on a standby, stay stale, which is only slower. */
  async function refreshIndex(): Promise<void> {
    await db.ready();
    if (!db.isIndexed) return;
    indexing ??= indexStale()
      .catch(() => {})
      .finally(() => {
        indexing = undefined;
      });
    await indexing;
  }

  return {
    leaseMs,

    async acquire(runId: string, create?: RunFields & { createdAt: number }): ReturnType<Store['acquire']> {
      const lease = { runId, token: randomUUID() };
      const fields = create && [quote(runId), create.status, create.resumeAt, create.data, create.createdAt];
      const made = fields && (await claim(lease, sql.create, ...fields));
      const row = made ?? (await takeOver(lease));
      if (!row) return undefined;
      leases.set(lease.token, runId);
      return { lease, run: view(row, true), created: made !== undefined };
    },

    async write(lease: Lease, change: Change): Promise<{ inboxVersion: number }> {
      const values = toArguments(lease, change);
      const facts = db.isIndexed && change.run && toIndexed([{ ...change.run, id: lease.runId }]);
      if (facts) values.push(facts);
      const [row] = await db.rows("save a run's progress", facts ? sql.writeAndIndex : sql.write, values);
      const inboxVersion: number | null = row?.inbox_version;
      if (inboxVersion === null || change.release) leases.delete(lease.token);
      if (inboxVersion === null) throw leaseLost(lease);
      return { inboxVersion };
    },

    async deleteRun(lease: Lease): Promise<void> {
      const deleted = await db.rows('delete a run', sql.deleteRun, [hashOf(lease.runId), lease.token]);
      leases.delete(lease.token);
      if (deleted.length === 0) throw leaseLost(lease);
    },

    async getRun(runId: string): Promise<StoredRun | undefined> {
      const row = await findRun(runId);
      return row && view(row);
    },

    async listRuns(query: RunQuery): Promise<StoredRun[]> {
      await (needsFreshIndex(query) ? refreshIndex() : db.ready());
      const facts = db.isIndexed ? query.facts : undefined;
      const rows = await db.rows<RunRow>('list runs', ...listQuery(db.schema, { ...query, facts }));
      return rows.map((row) => view(row));
    },

    async countRuns(query: Omit<RunQuery, 'after' | 'limit'>): Promise<RunCount[] | undefined> {
      await refreshIndex();
      if (!db.isIndexed) return undefined;
      return (await db.rows<CountRow>('count runs', ...countQuery(db.schema, query))).map(toRunCount);
    },

    getEntries(runId: string, key?: string): Promise<StoredEntry[]> {
      const keyHash = key === undefined ? null : hash('sha256', key, 'buffer');
      return db.rows<StoredEntry>("read a run's journal", sql.getEntries, [hashOf(runId), keyHash]);
    },

    async post(runId: string, name: string, body: string | undefined): Promise<boolean> {
      const hashes = [hashOf(runId), hashOf(name)];
      const posted = await (body === undefined
        ? db.rows("remove a run's message", sql.removeMessage, hashes)
        : db.rows('leave a message for a run', sql.putMessage, [...hashes, quote(name), body]));
      return posted.length > 0;
    },

    async getInbox(runId: string): Promise<Map<string, string>> {
      const rows = await db.rows("read a run's messages", sql.getInbox, [hashOf(runId)]);
      return new Map(rows.map(({ name, body }) => [unquote(name), body]));
    },

    async getSnapshot(id: string): Promise<string | undefined> {
      return (await db.rows('read a snapshot', sql.getSnapshot, [hashOf(id)]))[0]?.body;
    },

    async putSnapshot(id: string, body: string | undefined): Promise<void> {
      if (body === undefined) await db.rows('remove a snapshot', sql.removeSnapshot, [hashOf(id)]);
      else await db.rows('save a snapshot', sql.putSnapshot, [hashOf(id), quote(id), body]);
    },

    async close(): Promise<void> {
      const held = [[...leases.values()].map(hashOf), [...leases.keys()]];
      // This handle can renew them no more, so nobody should have to wait. If this fails, they run out by themselves.
      if (leases.size > 0) await db.rows('release leases', sql.abandon, held).catch(() => {});
      leases.clear();
      await db.connections.close();
    },
  };
}
