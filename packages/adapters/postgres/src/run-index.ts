import { hash } from 'node:crypto';
import type { StoredRun } from '@evenkeel/checkpoint';
import type pg from 'pg';
import { HAS_ENDED, HAS_MAIL, INDEX_COLUMNS, IS_STALE, IS_UNKNOWN, toIndexRow } from './journal.ts';
import { whileLocked } from './locked.ts';
import { hashOf } from './names.ts';

/** Adding the index blocks every worker's writes, so it is given up after this long. */
const MAX_BLOCKING_MS = 10_000;
/** Every query of the runs queues behind a wait for the table's lock, which a backup may hold for hours. */
const MAX_LOCK_WAIT_MS = 250;
const BATCH = 500;

const FIND_INDEX = `SELECT has_function_privilege(pg_proc.oid, 'EXECUTE') AS is_usable
  FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace WHERE nspname = $1 AND proname = 'index_runs'`;

// It is no migration, since earlier releases can go on using the tables.
// The block makes it one statement, so that the time limit covers all of it.
const addIndexTo = (schema: string): string => `
  SET LOCAL statement_timeout = ${MAX_BLOCKING_MS};
  SET LOCAL lock_timeout = ${MAX_LOCK_WAIT_MS};
  DO $add$ BEGIN
  ALTER TABLE ${schema}.runs
    ADD indexed smallint NOT NULL DEFAULT 0, ADD inbox_seen integer DEFAULT 0,
    ADD reason text, ADD cause text, ADD tenant text, ADD thread text, ADD words text, ADD is_turn smallint;
  CREATE INDEX runs_unindexed ON ${schema}.runs (created_at, id_hash) WHERE ${IS_UNKNOWN};
  CREATE INDEX runs_due ON ${schema}.runs (created_at, id_hash, resume_at) WHERE resume_at IS NOT NULL;
  CREATE INDEX runs_with_mail ON ${schema}.runs (created_at, id_hash) WHERE ${HAS_MAIL};

  CREATE FUNCTION ${schema}.mark_stale() RETURNS trigger LANGUAGE plpgsql AS $$
  BEGIN
    NEW.indexed = 0;
    NEW.inbox_seen = 0;
    RETURN NEW;
  END $$;
  CREATE TRIGGER runs_stale BEFORE UPDATE OF status, data ON ${schema}.runs FOR EACH ROW
    WHEN (OLD.indexed <> 0 AND (OLD.status <> NEW.status OR OLD.data <> NEW.data))
    EXECUTE FUNCTION ${schema}.mark_stale();

  -- Takes what toIndexed gives, and passes over a run that has changed since, or is being changed.
  CREATE FUNCTION ${schema}.index_runs(given jsonb) RETURNS void LANGUAGE plpgsql AS $$
  DECLARE
    one jsonb;
  BEGIN
    FOR one IN SELECT jsonb_array_elements(given) LOOP
      UPDATE ${schema}.runs SET (${INDEX_COLUMNS.join(', ')}) =
        ((one->>3)::smallint, one->>4, one->>5, one->>6, one->>7, (one->>8)::integer, one->>9, (one->>10)::smallint)
      WHERE run = (
        SELECT run FROM ${schema}.runs WHERE id_hash = decode(one->>0, 'hex')
          AND status = one->>1 AND sha256(convert_to(data, 'UTF8')) = decode(one->>2, 'hex')
        FOR NO KEY UPDATE SKIP LOCKED);
    END LOOP;
  END $$;
  END $add$`;

/**
 * Adds the index to tables that lack it, and says whether this user may keep it up to date. If this rejects, the caller
 * must drop the connection.
 */
export async function addIndex(client: pg.ClientBase, name: string): Promise<boolean> {
  const find = async (): Promise<boolean | undefined> => (await client.query(FIND_INDEX, [name])).rows[0]?.is_usable;
  const add = (): Promise<boolean> => client.query(addIndexTo(`"${name}"`)).then(() => true);
  return (await find()) ?? whileLocked(client, `migrate ${name}`, async () => (await find()) ?? add());
}

/** The argument of `index_runs`, or undefined if there is nothing to index. */
export function toIndexed(runs: Pick<StoredRun, 'id' | 'status' | 'data'>[]): string | undefined {
  const rows = runs.flatMap((run) => {
    const facts = toIndexRow(run);
    return facts ? [[hashOf(run.id).toString('hex'), run.status, hash('sha256', run.data), ...facts]] : [];
  });
  return rows.length > 0 ? JSON.stringify(rows) : undefined;
}

/** A batch of the rows that an earlier release wrote, after the one given. */
export const findStale = (schema: string): string => `SELECT id, status, data, created_at FROM ${schema}.runs
  WHERE ${IS_STALE} AND ${HAS_ENDED} AND (created_at, id_hash) > ($1, $2) ORDER BY created_at, id_hash LIMIT ${BATCH}`;
