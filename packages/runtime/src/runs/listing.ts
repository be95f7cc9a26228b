import type { Store, StoredRun } from '@evenkeel/checkpoint';
import { type Check, checkOptions, is, STOP_REASONS, type StopReason } from '@evenkeel/core';
import { deleteRun } from './delete-run.ts';
import { IN_PROGRESS, RUN_STATUSES, type RunInfo, type RunStatus, scanRuns, toRunInfo } from './run-info.ts';

export interface ListOptions {
  /** Only runs with this status, or one of these. */
  status?: RunStatus | readonly RunStatus[];
  /** Only runs that stopped for this reason. */
  reason?: StopReason;
  /** Only the runs of this tenant. */
  tenant?: string;
  /** Only the runs of this thread. */
  thread?: string;
  /** Default: 100. */
  limit?: number;
  /** The last run of the page before. */
  after?: Pick<RunInfo, 'id' | 'createdAt'>;
}

export interface PruneOptions {
  /** Counted from a run's last change. */
  olderThanMs: number;
  /** Default: `completed` and wholly `rolled_back`, since any other run still has work left. */
  status?: RunStatus | readonly RunStatus[];
  /** Only say which would be deleted. Default: false. */
  dryRun?: boolean;
}

const DEFAULT_LIMIT = 100;
const FINISHED: readonly RunStatus[] = ['completed', 'rolled_back'];

export const oneOrMoreOf = (values: readonly string[]): Check =>
  is.check(`one or a list of ${values.join(', ')}`, (given) =>
    [given].flat().every((one) => values.includes(one as string)),
  );

/** The stored statuses that runs with these statuses can have. Undefined for any. */
function storedStatuses(wanted: readonly RunStatus[]): string[] | undefined {
  if (wanted.includes('unreadable')) return undefined;
  return wanted.flatMap((status): readonly string[] =>
    status === 'running' || status === 'crashed' ? IN_PROGRESS : [status],
  );
}

export async function listRuns(store: Store, options: ListOptions): Promise<RunInfo[]> {
  checkOptions('runs.list', options, {
    status: oneOrMoreOf(RUN_STATUSES),
    reason: is.oneOf(...STOP_REASONS),
    tenant: is.string,
    thread: is.text,
    limit: is.integer(1),
    after: is.object,
  });
  const { status = RUN_STATUSES, reason, tenant, thread, limit = DEFAULT_LIMIT, after } = options;
  const wanted = [status].flat();
  const found: RunInfo[] = [];
  for await (const run of scanRuns(store, { status: storedStatuses(wanted), after })) {
    const info = toRunInfo(run);
    if (!wanted.includes(info.status) || (reason && info.reason !== reason)) continue;
    if (tenant !== undefined && info.tenant !== tenant) continue;
    if (thread !== undefined && info.thread !== thread) continue;
    if (found.push(info) >= limit) break;
  }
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
