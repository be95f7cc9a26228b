import { attempt } from '@evenkeel/core';
import * as z from 'zod';
import { HAS_ENDED, HAS_MAIL, INDEX_COLUMNS, IS_STALE, IS_UNKNOWN, toIndexRow } from './sql-index.ts';
import type { Connection } from './sqlite-connection.ts';
import { nameRow, runRow } from './sqlite-schema.ts';
import type { StoredRun } from './store.ts';

const BATCH = 500;

// A table of its own: in a process that has the file open, Node misreads the first `SELECT *` after a column is added.
// It has copies of two of the run's columns, since a partial index can see only its own table.
const ADD_INDEX = `
CREATE TABLE evenkeel_run_facts (
  run INTEGER PRIMARY KEY,
  created_at REAL NOT NULL,
  inbox_version INTEGER NOT NULL,
  indexed INTEGER NOT NULL DEFAULT 0,
  inbox_seen INTEGER DEFAULT 0,
  reason TEXT,
  cause TEXT,
  tenant TEXT,
  thread TEXT,
  words TEXT,
  is_turn INTEGER
) STRICT;
INSERT INTO evenkeel_run_facts (run, created_at, inbox_version) SELECT run, created_at, inbox_version FROM evenkeel_runs;
CREATE INDEX evenkeel_runs_unindexed ON evenkeel_run_facts (created_at) WHERE ${IS_UNKNOWN};
CREATE INDEX evenkeel_runs_with_mail ON evenkeel_run_facts (created_at) WHERE ${HAS_MAIL};
CREATE INDEX evenkeel_runs_due ON evenkeel_runs (created_at, id, resume_at) WHERE resume_at IS NOT NULL;

CREATE TRIGGER evenkeel_runs_added AFTER INSERT ON evenkeel_runs BEGIN
  INSERT INTO evenkeel_run_facts (run, created_at, inbox_version) VALUES (new.run, new.created_at, new.inbox_version);
END;
CREATE TRIGGER evenkeel_runs_stale AFTER UPDATE OF status ON evenkeel_runs BEGIN
  UPDATE evenkeel_run_facts SET indexed = 0, inbox_seen = 0 WHERE run = new.run AND indexed <> 0;
END;
CREATE TRIGGER evenkeel_runs_posted AFTER UPDATE OF inbox_version, created_at ON evenkeel_runs BEGIN
  UPDATE evenkeel_run_facts SET inbox_version = new.inbox_version, created_at = new.created_at WHERE run = new.run;
END;
CREATE TRIGGER evenkeel_runs_deleted AFTER DELETE ON evenkeel_runs BEGIN
  DELETE FROM evenkeel_run_facts WHERE run = old.run;
END;`;

const FIND_INDEX = "SELECT name FROM sqlite_schema WHERE name = 'evenkeel_run_facts'";
const FIND_STALE = `SELECT run, id, status, data FROM evenkeel_run_facts INDEXED BY evenkeel_runs_unindexed
  CROSS JOIN evenkeel_runs USING (run) CROSS JOIN evenkeel_run_data USING (run)
  WHERE ${IS_UNKNOWN} AND ${IS_STALE} AND ${HAS_ENDED} LIMIT ?`;
const SET_FACTS = `UPDATE evenkeel_run_facts SET ${INDEX_COLUMNS.map((name) => `${name} = ?`).join(', ')} WHERE run = ?`;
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
