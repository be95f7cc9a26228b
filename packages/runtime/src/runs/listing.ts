import type { Store, StoredRun } from '@evenkeel/checkpoint';
import { checkOptions, is } from '@evenkeel/core';
import { deleteRun } from './delete-run.ts';
import { FILTER_RULES, findRuns, oneOrMoreOf, type RunFilter, storedStatuses } from './run-filter.ts';
import { RUN_STATUSES, type RunInfo, type RunStatus, scanRuns, toRunInfo } from './run-info.ts';

export interface ListOptions extends RunFilter {
  /** The most runs to return. Default: 100. */
  limit?: number;
  /** The last run of the previous page, to get the next page. */
  after?: Pick<RunInfo, 'id' | 'createdAt'>;
}

export interface PruneOptions {
  /** Deletes only runs that have not changed for this long. */
  olderThanMs: number;
  /** Deletes only runs with these statuses. Default: `completed`, and `rolled_back` with no undo left to do. */
  status?: RunStatus | readonly RunStatus[];
  /** Only say which would be deleted. Default: false. */
  dryRun?: boolean;
}

const DEFAULT_LIMIT = 100;
const FINISHED: readonly RunStatus[] = ['completed', 'rolled_back'];

export async function listRuns(store: Store, options: ListOptions): Promise<RunInfo[]> {
  checkOptions('runs.list', options, { ...FILTER_RULES, limit: is.integer(1), after: is.object });
  const { limit = DEFAULT_LIMIT, after } = options;
  const found: RunInfo[] = [];
  for await (const { info } of findRuns(store, options, { after, limit })) if (found.push(info) >= limit) break;
  return found;
}

export async function pruneRuns(store: Store, now: number, options: PruneOptions): Promise<string[]> {
  checkOptions('runs.prune', options, {
    olderThanMs: is.required(is.nonNegative),
    status: oneOrMoreOf(RUN_STATUSES),
    dryRun: is.boolean,
  });
  const wanted = [options.status ?? FINISHED].flat();
  const updatedBefore = Math.max(0, Math.floor(now - options.olderThanMs) + 1);
  const deleted: string[] = [];
  for await (const listed of scanRuns(store, { status: storedStatuses(wanted), updatedBefore })) {
    const { status, rollback } = toRunInfo(listed);
    const hasUndosLeft = status === 'rolled_back' && rollback?.failed.length !== 0;
    if (listed.held || !wanted.includes(status) || (hasUndosLeft && !options.status)) continue;
    if (options.dryRun || (await deleteIfUnchanged(store, listed))) deleted.push(listed.id);
  }
  return deleted;
}

/** It may have been resumed since it was listed. */
async function deleteIfUnchanged(store: Store, listed: StoredRun): Promise<boolean> {
  const acquired = await store.acquire(listed.id);
  if (!acquired) return false;
  const isUnchanged = acquired.run.updatedAt === listed.updatedAt && acquired.run.status === listed.status;
  await (isUnchanged ? deleteRun(store, acquired) : store.write(acquired.lease, { release: true }));
  return isUnchanged;
}
