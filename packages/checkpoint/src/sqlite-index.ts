import { attempt } from '@evenkeel/core';
import { z } from 'zod';
import { HAS_ENDED, HAS_MAIL, INDEX_COLUMNS, IS_STALE, IS_UNKNOWN, toIndexRow } from './sql-index.ts';
import type { Connection } from './sqlite-connection.ts';
import { nameRow, runRow } from './sqlite-schema.ts';
import type { StoredRun } from './store.ts';

const BATCH = 2_000;

const ADD_INDEX = `
ALTER TABLE evenkeel_runs ADD COLUMN indexed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE evenkeel_runs ADD COLUMN inbox_seen INTEGER DEFAULT 0;
ALTER TABLE evenkeel_runs ADD COLUMN reason TEXT;
ALTER TABLE evenkeel_runs ADD COLUMN cause TEXT;
ALTER TABLE evenkeel_runs ADD COLUMN tenant TEXT;
ALTER TABLE evenkeel_runs ADD COLUMN thread TEXT;
ALTER TABLE evenkeel_runs ADD COLUMN words TEXT;
CREATE INDEX evenkeel_runs_unindexed ON evenkeel_runs (created_at, id) WHERE ${IS_UNKNOWN};
CREATE INDEX evenkeel_runs_due ON evenkeel_runs (created_at, id, resume_at) WHERE resume_at IS NOT NULL;
CREATE INDEX evenkeel_runs_with_mail ON evenkeel_runs (created_at, id) WHERE ${HAS_MAIL};
CREATE TRIGGER evenkeel_runs_stale AFTER UPDATE OF status ON evenkeel_runs WHEN old.indexed <> 0 BEGIN
  UPDATE evenkeel_runs SET indexed = 0, inbox_seen = 0 WHERE run = new.run;
END;`;

const FIND_INDEX = "SELECT name FROM sqlite_schema WHERE name = 'evenkeel_runs_stale'";
const FIND_STALE = `SELECT run, id, status, data FROM evenkeel_runs INDEXED BY evenkeel_runs_unindexed
  JOIN evenkeel_run_data USING (run) WHERE ${IS_UNKNOWN} AND ${IS_STALE} AND ${HAS_ENDED} LIMIT ?`;
const SET_FACTS = `UPDATE evenkeel_runs SET ${INDEX_COLUMNS.map((column) => `${column} = ?`).join(', ')} WHERE run = ?`;
const staleRow = runRow.pick({ id: true, status: true, data: true }).extend({ run: z.int() });

/** Adds the index to a database that lacks it. False for one that cannot be written, which is then read without. */
export function addIndex(db: Connection): boolean {
  const hasIndex = (): boolean => db.rows(nameRow, FIND_INDEX).length > 0;
  if (!hasIndex()) attempt(() => db.transaction(true, () => hasIndex() || db.exec(ADD_INDEX)));
  return hasIndex();
}

/** Call it inside the transaction that changes the run. */
export function indexRun(db: Connection, row: number, run: Pick<StoredRun, 'id' | 'status' | 'data'>): void {
  const facts = toIndexRow(run);
  if (facts) db.run(SET_FACTS, ...facts, row);
}

/** Indexes what an earlier release wrote. If that fails, the rows stay stale, which is only slower. */
export async function indexStale(db: Connection): Promise<void> {
  const indexBatch = (): boolean => {
    if (db.rows(staleRow, FIND_STALE, 1).length === 0) return false;
    db.transaction(false, () => {
      for (const stale of db.rows(staleRow, FIND_STALE, BATCH)) indexRun(db, stale.run, stale);
    });
    return true;
  };
  // Between batches, this process's runs renew their leases, and other processes write.
  while (attempt(indexBatch)) await new Promise(setImmediate);
}
