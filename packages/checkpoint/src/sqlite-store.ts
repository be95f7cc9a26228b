import { randomUUID } from 'node:crypto';
import { type Clock, checkOptions, checkValue, is, systemClock } from '@evenkeel/core';
import { processState, thisProcess } from '@evenkeel/core/process';
import { toStoredRun } from './run-row.ts';
import { needsFreshIndex, toRunCount } from './sql-index.ts';
import type { Connection } from './sqlite-connection.ts';
import { addIndex, indexRun, indexStale } from './sqlite-index.ts';
import { openDatabase } from './sqlite-open.ts';
import { countQuery, listQuery, SQL } from './sqlite-queries.ts';
import {
  checksum,
  countRow,
  entryRow,
  fenceRow,
  inboxRow,
  quote,
  type RunRow,
  runRow,
  snapshotRow,
} from './sqlite-schema.ts';
import type { Change, Lease, RunCount, RunFields, RunQuery, Store, StoredEntry, StoredRun } from './store.ts';
import { leaseLost } from './store-messages.ts';

export interface SqliteStoreOptions {
  /** How long a lease lasts after its holder's last write. A dead holder is not waited for. Default: 30,000. */
  leaseMs?: number;
  /**
   * `'full'` waits for the disk at each step. `'process'` does not: it loses nothing when the process is killed, but
   * a power cut may take the last steps, and with them the record of a side effect. Default: `'full'`.
   */
  durability?: 'full' | 'process';
  /** Times the leases. Default: the system's. */
  clock?: Clock;
}

/**
 * A store in one SQLite file, which the processes of one machine can share. Makes the file and its folders if need
 * be, and throws a `CheckpointError` at once if it cannot be used.
 */
export function sqliteStore(path: string, options: SqliteStoreOptions = {}): Store {
  checkValue('sqliteStore', 'path', path, is.text);
  checkOptions('sqliteStore', options, {
    leaseMs: is.check('a finite number above 0', (value) => Number.isFinite(value) && is.positive.accepts(value)),
    durability: is.oneOf('full', 'process'),
    clock: is.clock,
  });
  const { leaseMs = 30_000, durability = 'full', clock = systemClock } = options;
  return storeOn(openDatabase(path), leaseMs, durability === 'full', clock);
}

function storeOn(db: Connection, leaseMs: number, sync: boolean, clock: Clock): Store {
  /** Run id by token, for the leases that this handle has taken and not ended. */
  const leases = new Map<string, string>();
  const isIndexed = addIndex(db);

  const isHeld = ({ holder, renewed_at, lease_ms }: RunRow): boolean =>
    holder !== null && clock.now() < renewed_at + lease_ms && processState(holder, renewed_at) !== 'dead';
  const view = (row: RunRow): StoredRun => toStoredRun(row, isHeld(row));
  const findRun = (id: string): RunRow | undefined => db.rows(runRow, SQL.getRun, id)[0];

  /** Renews the lease or throws. Call it inside the transaction that it guards. */
  function fence(lease: Lease, updatedAt?: number): { run: number; inbox_version: number } {
    const [row] = db.rows(fenceRow, SQL.findLease, quote(lease.runId), lease.token);
    if (!row) {
      leases.delete(lease.token);
      throw leaseLost(lease);
    }
    db.run(SQL.renew, clock.now(), updatedAt ?? null, row.run);
    return row;
  }

  return {
    leaseMs,

    async acquire(runId: string, create?: RunFields & { createdAt: number }): ReturnType<Store['acquire']> {
      const id = quote(runId);
      // No wait for the disk: no holder outlives a power cut, and the first durable write carries this one with it.
      const taken = db.transaction(false, () => {
        const known = findRun(id);
        if (known && isHeld(known)) return undefined;
        if (!known) {
          if (!create) return undefined;
          db.run(SQL.addRun, id, create.status, create.resumeAt ?? null, create.createdAt, create.createdAt);
          db.run(SQL.addRunData, create.data);
        }
        const token = randomUUID();
        db.run(SQL.take, token, thisProcess, clock.now(), leaseMs, id);
        return { lease: { runId, token }, run: toStoredRun(known ?? (findRun(id) as RunRow), true), created: !known };
      });
      if (taken) leases.set(taken.lease.token, runId);
      return taken;
    },

    async write(lease: Lease, change: Change): Promise<{ inboxVersion: number }> {
      const inboxVersion = db.transaction(sync && change.durable !== false, () => {
        const { run, inbox_version } = fence(lease, change.updatedAt);
        for (const key of change.remove ?? []) db.run(SQL.removeEntry, run, key);
        for (const { key, body } of change.put ?? []) db.run(SQL.putEntry, run, key, checksum(key, body), body);
        if (change.run) {
          db.run(SQL.setStatus, change.run.status, change.run.resumeAt ?? null, run);
          db.run(SQL.setRunData, change.run.data, run);
          if (isIndexed) indexRun(db, run, { ...change.run, id: lease.runId });
        }
        if (change.release) db.run(SQL.release, run);
        return inbox_version;
      });
      if (change.release) leases.delete(lease.token);
      return { inboxVersion };
    },

    async deleteRun(lease: Lease): Promise<void> {
      db.transaction(sync, () => {
        const { run } = fence(lease);
        for (const sql of SQL.deleteRun) db.run(sql, run);
      });
      leases.delete(lease.token);
    },

    async getRun(runId: string): Promise<StoredRun | undefined> {
      const row = findRun(quote(runId));
      return row && view(row);
    },

    async listRuns(query: RunQuery): Promise<StoredRun[]> {
      if (isIndexed && needsFreshIndex(query)) await indexStale(db);
      return db.rows(runRow, ...listQuery(query, isIndexed)).map(view);
    },

    async countRuns(query: Omit<RunQuery, 'after' | 'limit'>): Promise<RunCount[] | undefined> {
      if (!isIndexed) return undefined;
      await indexStale(db);
      return db.rows(countRow, ...countQuery(query)).map(toRunCount);
    },

    async getEntries(runId: string, only?: string): Promise<StoredEntry[]> {
      const id = quote(runId);
      const rows =
        only === undefined ? db.rows(entryRow, SQL.getEntries, id) : db.rows(entryRow, SQL.getEntry, id, only);
      return rows.map(({ key, body }) => ({ key, body }));
    },

    async post(runId: string, name: string, body: string | undefined): Promise<boolean> {
      return db.transaction(sync, () => {
        const [row] = db.rows(fenceRow, SQL.raiseInboxVersion, quote(runId));
        if (!row) return false;
        if (body === undefined) db.run(SQL.removeMessage, row.run, quote(name));
        else db.run(SQL.putMessage, row.run, quote(name), body);
        return true;
      });
    },

    async getInbox(runId: string): Promise<Map<string, string>> {
      return new Map(db.rows(inboxRow, SQL.getInbox, quote(runId)).map(({ name, body }) => [name, body]));
    },

    async getSnapshot(id: string): Promise<string | undefined> {
      return db.rows(snapshotRow, SQL.getSnapshot, quote(id))[0]?.body;
    },

    async putSnapshot(id: string, body: string | undefined): Promise<void> {
      db.transaction(sync, () => {
        if (body === undefined) db.run(SQL.removeSnapshot, quote(id));
        else db.run(SQL.putSnapshot, quote(id), body);
      });
    },

    async close(): Promise<void> {
      try {
        if (leases.size === 0) return;
        // This handle can renew them no more, so nobody should have to wait for them.
        db.transaction(false, () => {
          for (const [token, runId] of leases) db.run(SQL.abandon, quote(runId), token);
        });
      } catch {
        // Then they run out by themselves.
      } finally {
        leases.clear();
        db.close();
      }
    },
  };
}
