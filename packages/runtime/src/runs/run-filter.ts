import { type RunQuery, runFacts, type Store, type StoredRun } from '@evenkeel/checkpoint';
import { type Check, is, STOP_REASONS, type StopReason } from '@evenkeel/core';
import { searchable } from '../journal.ts';
import { IN_PROGRESS, RUN_STATUSES, type RunInfo, type RunStatus, scanRuns, toRunInfo } from './run-info.ts';

/** Picks the runs that meet every condition given. */
export interface RunFilter {
  /** One status, or any of a list. Default: any. */
  status?: RunStatus | readonly RunStatus[];
  /** Why the run stopped. Default: any. */
  reason?: StopReason;
  /** Default: any. */
  tenant?: string;
  /** Default: any. */
  thread?: string;
  /** Who has to act before the run goes on. Default: any. */
  needs?: RunInfo['needs'];
  /** Only runs that were set aside, or that stopped and need a person for more than an answer. Default: false. */
  deadLetter?: boolean;
  /** A `cause` that `runs.count` gave. Default: any. */
  cause?: string;
  /** Words that are all in the id, tenant, thread, message or the start of the input, in any case. Default: none. */
  search?: string;
  /** Only runs that last changed at this time or later, in milliseconds since the epoch. Default: any time. */
  updatedSince?: number;
}

const MAX_SEARCH_CHARS = 200;

export const oneOrMoreOf = (values: readonly string[]): Check =>
  is.check(`one or a list of ${values.join(', ')}`, (given) =>
    [given].flat().every((one) => values.includes(one as string)),
  );

export const FILTER_RULES: Record<keyof RunFilter, Check> = {
  status: oneOrMoreOf(RUN_STATUSES),
  reason: is.oneOf(...STOP_REASONS),
  tenant: is.string,
  thread: is.text,
  needs: is.oneOf('person', 'worker', 'client'),
  deadLetter: is.boolean,
  updatedSince: is.check('a finite number', Number.isFinite),
  cause: is.check('a cause that runs.count gave', (cause) => typeof cause === 'string' && /^[\da-f]{8}$/.test(cause)),
  search: is.check(
    `a string of up to ${MAX_SEARCH_CHARS} characters`,
    (search) => typeof search === 'string' && search.length <= MAX_SEARCH_CHARS,
  ),
};

/** The stored statuses that runs with these statuses can have. Undefined for any. */
export function storedStatuses(wanted: readonly RunStatus[]): string[] | undefined {
  if (wanted.includes('unreadable')) return undefined;
  return wanted.flatMap((status): readonly string[] =>
    status === 'running' || status === 'crashed' ? IN_PROGRESS : [status],
  );
}

/** Read from the run itself, so that no list of dead letters can fall out of step with the runs. */
export const isDeadLetter = ({ status, reason, needs }: RunInfo): boolean =>
  needs === 'person' && (status === 'set_aside' || (status === 'stopped' && reason !== 'waiting'));

const wordsOf = (search = ''): string[] => searchable(search).split(/\s+/).filter(Boolean);

/** What to ask the store. It may give more runs than match. */
export function queryOf(filter: RunFilter): Omit<RunQuery, 'limit'> {
  const { status = RUN_STATUSES, reason, tenant, thread, cause, search, deadLetter, updatedSince } = filter;
  const words = wordsOf(search);
  const needs = deadLetter ? 'person' : filter.needs;
  const facts = { reason, tenant, thread, cause, needs, updatedSince, words: words.length > 0 ? words : undefined };
  const isNarrowed = Object.values(facts).some((fact) => fact !== undefined);
  return { status: storedStatuses([status].flat()), ...(isNarrowed && { facts }) };
}

function matches(run: StoredRun, info: RunInfo, filter: RunFilter): boolean {
  const { status = RUN_STATUSES, cause, search, deadLetter } = filter;
  if (![status].flat().includes(info.status) || (deadLetter && !isDeadLetter(info))) return false;
  if (info.updatedAt < (filter.updatedSince ?? -Infinity)) return false;
  const same = ['reason', 'tenant', 'thread', 'needs'] as const;
  if (same.some((name) => filter[name] !== undefined && filter[name] !== info[name])) return false;
  if (!cause && !search) return true;
  const facts = runFacts(run) ?? { text: searchable(run.id) };
  return (!cause || facts.cause === cause) && wordsOf(search).every((word) => facts.text.includes(word));
}

/** The runs that match, newest first. */
export async function* findRuns(
  store: Store,
  filter: RunFilter,
  query: Partial<RunQuery> = {},
): AsyncGenerator<{ run: StoredRun; info: RunInfo }> {
  for await (const run of scanRuns(store, { ...queryOf(filter), ...query })) {
    const info = toRunInfo(run);
    if (matches(run, info, filter)) yield { run, info };
  }
}
