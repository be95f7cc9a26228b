import { COUNT_COLUMNS, factConditions, IS_KNOWN } from './sql-index.ts';
import type { Parameter } from './sqlite-connection.ts';
import { quote } from './sqlite-schema.ts';
import type { RunQuery } from './store.ts';

const selectRuns = (from: string): string =>
  `SELECT evenkeel_runs.*, data FROM ${from} LEFT JOIN evenkeel_run_data USING (run)`;
const SAME_RUN = 'USING (run, created_at, inbox_version)';
const OF_RUN = 'run = (SELECT run FROM evenkeel_runs WHERE id = ?)';

export const SQL = {
  getRun: `${selectRuns('evenkeel_runs')} WHERE id = ?`,
  addRun: 'INSERT INTO evenkeel_runs (id, status, resume_at, created_at, updated_at) VALUES (?, ?, ?, ?, ?)',
  addRunData: 'INSERT INTO evenkeel_run_data (run, data) VALUES (last_insert_rowid(), ?)',
  setStatus: 'UPDATE evenkeel_runs SET status = ?, resume_at = ? WHERE run = ?',
  setRunData: 'UPDATE evenkeel_run_data SET data = ? WHERE run = ?',
  deleteRun: ['entries', 'inbox', 'run_data', 'runs'].map((table) => `DELETE FROM evenkeel_${table} WHERE run = ?`),

  take: 'UPDATE evenkeel_runs SET token = ?, holder = ?, renewed_at = ?, lease_ms = ? WHERE id = ?',
  findLease: 'SELECT run, inbox_version FROM evenkeel_runs WHERE id = ? AND token = ?',
  renew: 'UPDATE evenkeel_runs SET renewed_at = ?, updated_at = coalesce(?, updated_at) WHERE run = ?',
  release: 'UPDATE evenkeel_runs SET token = NULL, holder = NULL WHERE run = ?',
  abandon: 'UPDATE evenkeel_runs SET token = NULL, holder = NULL WHERE id = ? AND token = ?',

  getEntries: `SELECT key, checksum, body FROM evenkeel_entries WHERE ${OF_RUN}`,
  getEntry: `SELECT key, checksum, body FROM evenkeel_entries WHERE ${OF_RUN} AND key = ?`,
  putEntry: `INSERT INTO evenkeel_entries (run, key, checksum, body) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET checksum = excluded.checksum, body = excluded.body`,
  removeEntry: 'DELETE FROM evenkeel_entries WHERE run = ? AND key = ?',

  getInbox: `SELECT name, body FROM evenkeel_inbox WHERE ${OF_RUN}`,
  raiseInboxVersion:
    'UPDATE evenkeel_runs SET inbox_version = inbox_version + 1 WHERE id = ? RETURNING run, inbox_version',
  putMessage: 'REPLACE INTO evenkeel_inbox (run, name, body) VALUES (?, ?, ?)',
  removeMessage: 'DELETE FROM evenkeel_inbox WHERE run = ? AND name = ?',

  getSnapshot: 'SELECT body FROM evenkeel_snapshots WHERE id = ?',
  putSnapshot: 'REPLACE INTO evenkeel_snapshots (id, body) VALUES (?, ?)',
  removeSnapshot: 'DELETE FROM evenkeel_snapshots WHERE id = ?',
};

type Statement = [string, ...Parameter[]];

/** Only the conditions asked for go into the statement, so that SQLite can use an index for them. */
function whereOf({ status, updatedBefore, dueBy, after, facts = {} }: Omit<RunQuery, 'limit'>): Statement {
  const conditions = ['TRUE'];
  const parameters: Parameter[] = [];
  const bind = (value: Parameter): string => {
    parameters.push(value);
    return '?';
  };
  if (status) conditions.push(`status IN (${status.map(bind).join(', ')})`);
  if (updatedBefore !== undefined) conditions.push(`updated_at < ${bind(updatedBefore)}`);
  if (dueBy !== undefined) conditions.push(`resume_at <= ${bind(dueBy)}`);
  // The first of these lets an index that has no ids start at the right place.
  if (after) conditions.push(`created_at <= ${bind(after.createdAt)}`);
  if (after) conditions.push(`(created_at, id) < (${bind(after.createdAt)}, ${bind(quote(after.id))})`);
  return [[...conditions, ...factConditions(facts, bind)].join(' AND '), ...parameters];
}

/** SQLite keeps no statistics here, and would walk all the runs of a status to find the few that an index holds. */
function tablesFor({ dueBy, facts }: RunQuery): string {
  const few = facts?.hasMail ? 'with_mail' : facts?.unindexed && 'unindexed';
  if (few) return `evenkeel_run_facts INDEXED BY evenkeel_runs_${few} CROSS JOIN evenkeel_runs ${SAME_RUN}`;
  const runs = dueBy === undefined ? 'evenkeel_runs' : 'evenkeel_runs INDEXED BY evenkeel_runs_due';
  return facts ? `${runs} CROSS JOIN evenkeel_run_facts ${SAME_RUN}` : runs;
}

export function listQuery(query: RunQuery, isIndexed: boolean): Statement {
  const [where, ...parameters] = whereOf(isIndexed ? query : { ...query, facts: undefined });
  const runs = selectRuns(isIndexed ? tablesFor(query) : 'evenkeel_runs');
  const sql = `${runs} WHERE ${where} ORDER BY created_at DESC, id DESC LIMIT ?`;
  return [sql, ...parameters, Math.min(query.limit, Number.MAX_SAFE_INTEGER)];
}

export function countQuery(query: Omit<RunQuery, 'limit'>): Statement {
  const [where, ...parameters] = whereOf(query);
  const from = `evenkeel_run_facts NOT INDEXED CROSS JOIN evenkeel_runs ${SAME_RUN}`;
  return [`SELECT ${COUNT_COLUMNS} FROM ${from} WHERE ${IS_KNOWN} AND ${where} GROUP BY 1, 2, 3`, ...parameters];
}
