import { isInProgress, runFacts } from './run-facts.ts';
import type { FactsQuery, RunCount, RunQuery, StoredRun } from './store.ts';

// What the SQL stores share of their index: columns beside each run that hold its facts. They are worked out from the
// run, so a release that knows nothing of them can go on writing: a trigger marks the row as stale, and a stale row
// matches every query until it is indexed again.

/** Raise it when `runFacts` changes, and the rows are indexed again. */
export const INDEX_VERSION = 1;

/** The column `indexed` is 0 for a stale row, the version for a known one, and minus that for an unreadable one. */
export const IS_STALE: string = `indexed < ${INDEX_VERSION} AND indexed > -${INDEX_VERSION}`;
export const IS_KNOWN: string = `indexed >= ${INDEX_VERSION}`;
export const IS_UNKNOWN: string = `indexed < ${INDEX_VERSION}`;
export const HAS_MAIL = 'inbox_version > inbox_seen';
export const HAS_ENDED = "status NOT IN ('running', 'rolling_back')";

const RESUMER = "CASE is_turn WHEN 1 THEN 'client' ELSE 'worker' END";
const NEEDS = `CASE WHEN resume_at IS NOT NULL OR ${HAS_MAIL} THEN ${RESUMER} WHEN cause IS NOT NULL THEN 'person' END`;

export const COUNT_COLUMNS: string = `status, cause, ${NEEDS} AS needs,
  CAST(count(*) AS integer) AS count, min(updated_at) AS since, min(id) AS example`;

export interface CountRow {
  status: string;
  cause: string | null;
  needs: NonNullable<RunCount['needs']> | null;
  count: number;
  since: number;
  example: string;
}

export const toRunCount = ({ cause, needs, example, ...row }: CountRow): RunCount => ({
  ...row,
  cause: cause ?? undefined,
  needs: needs ?? undefined,
  example: JSON.parse(example),
});

/** A name of any length or content, as a column can hold it. */
const quoted = (name: string | undefined): string | null => (name === undefined ? null : JSON.stringify(name));

/** In the order of `toIndexRow`. */
export const INDEX_COLUMNS = [
  'indexed',
  'reason',
  'tenant',
  'thread',
  'cause',
  'inbox_seen',
  'words',
  'is_turn',
] as const;

/** Undefined for a run in progress: there are few, and they are about to change. */
export function toIndexRow(run: Pick<StoredRun, 'id' | 'status' | 'data'>): (string | number | null)[] | undefined {
  if (isInProgress(run.status)) return undefined;
  const facts = runFacts(run);
  if (!facts) return [-INDEX_VERSION, null, null, null, null, 0, null, 0];
  const { reason = null, tenant, thread, cause = null, inboxSeen = null, text, isTurn } = facts;
  return [INDEX_VERSION, reason, quoted(tenant), quoted(thread), cause, inboxSeen, text, isTurn ? 1 : 0];
}

/** Few stale rows have mail or are due, so the recovery queue does not wait for them all to be indexed. */
export const needsFreshIndex = ({ facts, dueBy }: RunQuery): boolean =>
  facts !== undefined && !facts.hasMail && dueBy === undefined;

/** The conditions of a query, in SQL that both databases take. `bind` gives the placeholder of a value. */
export function factConditions(query: FactsQuery, bind: (value: string | number) => string): string[] {
  const { reason, tenant, thread, cause, needs, words = [], updatedSince, hasMail, unindexed } = query;
  const equal = Object.entries({ reason, tenant: quoted(tenant), thread: quoted(thread), cause, [NEEDS]: needs });
  const known = [
    ...equal.flatMap(([column, value]) => (typeof value === 'string' ? `${column} = ${bind(value)}` : [])),
    ...words.map((word) => `words LIKE ${bind(`%${word.replace(/[!%_]/g, '!$&')}%`)} ESCAPE '!'`),
  ];
  return [
    ...(known.length > 0 ? [`(${IS_UNKNOWN} OR (${known.join(' AND ')}))`] : []),
    ...(updatedSince === undefined ? [] : [`updated_at >= ${bind(updatedSince)}`]),
    ...(hasMail ? [HAS_MAIL] : []),
    ...(unindexed ? [IS_UNKNOWN] : []),
  ];
}
