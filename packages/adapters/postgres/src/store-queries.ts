import type { RunQuery } from '@evenkeel/checkpoint';
import { COUNT_COLUMNS, factConditions, IS_KNOWN } from './journal.ts';
import { hashOf } from './names.ts';

const SILENT_MS = '(extract(epoch FROM clock_timestamp() - renewed_at) * 1000)::float8';

export interface RunRow {
  id: string;
  status: string;
  resume_at: number | null;
  data: string;
  created_at: number;
  updated_at: number;
  inbox_version: number;
  /** Null once released. */
  token: string | null;
  holder: string;
  lease_ms: number;
  /** Since the holder's last write, by the database's clock. */
  silent_ms: number;
}

const RUN = `id, status, resume_at, data, created_at, updated_at, inbox_version, token, holder, lease_ms,
  ${SILENT_MS} AS silent_ms`;

type Statement =
  | 'create'
  | 'take'
  | 'write'
  | 'abandon'
  | 'deleteRun'
  | 'getRun'
  | 'writeAndIndex'
  | 'index'
  | 'getEntries'
  | 'getInbox'
  | 'putMessage'
  | 'removeMessage'
  | 'getSnapshot'
  | 'putSnapshot'
  | 'removeSnapshot';

/** The store's statements. In each but `index` and `abandon`, $1 is the hash of the run's or snapshot's id. */
export function storeQueries(schema: string): Record<Statement, string> {
  const ofRun = `run = (SELECT run FROM ${schema}.runs WHERE id_hash = $1)`;
  const posted = `WITH posted AS (
    UPDATE ${schema}.runs SET inbox_version = inbox_version + 1 WHERE id_hash = $1 RETURNING run)`;
  const write = `${schema}.write_run($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) AS inbox_version`;
  return {
    create: `INSERT INTO ${schema}.runs
      (id_hash, token, holder, lease_ms, renewed_at, id, status, resume_at, data, created_at, updated_at)
      VALUES ($1, $2, $3, $4, clock_timestamp(), $5, $6, $7, $8, $9, $9)
      ON CONFLICT (id_hash) DO NOTHING RETURNING ${RUN}`,
    // $5 is the token of a holder that is known to be dead.
    take: `UPDATE ${schema}.runs SET token = $2, holder = $3, lease_ms = $4, renewed_at = clock_timestamp()
      WHERE id_hash = $1 AND (token IS NULL OR token = $5 OR ${SILENT_MS} >= lease_ms) RETURNING ${RUN}`,
    write: `SELECT ${write}`,
    writeAndIndex: `SELECT inbox_version, ${schema}.index_runs($12) FROM ${write}`,
    index: `SELECT ${schema}.index_runs($1)`,
    abandon: `UPDATE ${schema}.runs SET token = NULL WHERE id_hash = ANY ($1) AND token = ANY ($2)`,
    deleteRun: `DELETE FROM ${schema}.runs WHERE id_hash = $1 AND token = $2 RETURNING run`,

    getRun: `SELECT ${RUN} FROM ${schema}.runs WHERE id_hash = $1`,
    getEntries: `SELECT key, body FROM ${schema}.entries WHERE ${ofRun} AND ($2::bytea IS NULL OR key_hash = $2)`,

    getInbox: `SELECT name, body FROM ${schema}.inbox WHERE ${ofRun}`,
    putMessage: `${posted} INSERT INTO ${schema}.inbox (run, name_hash, name, body) SELECT run, $2, $3, $4 FROM posted
      ON CONFLICT (run, name_hash) DO UPDATE SET body = excluded.body RETURNING run`,
    removeMessage: `${posted},
      removed AS (DELETE FROM ${schema}.inbox WHERE run = (SELECT run FROM posted) AND name_hash = $2)
      SELECT run FROM posted`,

    getSnapshot: `SELECT body FROM ${schema}.snapshots WHERE id_hash = $1`,
    putSnapshot: `INSERT INTO ${schema}.snapshots (id_hash, id, body) VALUES ($1, $2, $3)
      ON CONFLICT (id_hash) DO UPDATE SET body = excluded.body`,
    removeSnapshot: `DELETE FROM ${schema}.snapshots WHERE id_hash = $1`,
  };
}

type Query = [sql: string, values: unknown[]];

function whereOf({ status, updatedBefore, dueBy, after, facts = {} }: Omit<RunQuery, 'limit'>): Query {
  const values: unknown[] = [];
  const bind = (value: unknown): string => `$${values.push(value)}`;
  const conditions = [
    status ? `status = ANY (${bind(status)})` : 'TRUE',
    updatedBefore !== undefined && `updated_at < ${bind(updatedBefore)}`,
    dueBy !== undefined && `resume_at <= ${bind(dueBy)}`,
    after && `(created_at, id_hash) < (${bind(after.createdAt)}, ${bind(hashOf(after.id))})`,
    ...factConditions(facts, bind),
  ];
  return [conditions.filter(Boolean).join(' AND '), values];
}

export function listQuery(schema: string, query: RunQuery): Query {
  const [where, values] = whereOf(query);
  const limit = `$${values.push(Math.min(query.limit, Number.MAX_SAFE_INTEGER))}`;
  return [
    `SELECT ${RUN} FROM ${schema}.runs WHERE ${where} ORDER BY created_at DESC, id_hash DESC LIMIT ${limit}`,
    values,
  ];
}

export function countQuery(schema: string, query: Omit<RunQuery, 'limit'>): Query {
  const [where, values] = whereOf(query);
  return [`SELECT ${COUNT_COLUMNS} FROM ${schema}.runs WHERE ${IS_KNOWN} AND ${where} GROUP BY 1, 2, 3`, values];
}
