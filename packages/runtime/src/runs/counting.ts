import { type RunCount, runFacts, type Store } from '@evenkeel/checkpoint';
import { checkOptions } from '@evenkeel/core';
import pMap from 'p-map';
import { CLAIM_STATUS, loadNote } from '../journal.ts';
import { WAITS_NOTE, type WaitingCalls } from '../run/waits.ts';
import { FILTER_RULES, findRuns, queryOf, type RunFilter } from './run-filter.ts';
import { type RunInfo, type RunStatus, toRunInfo } from './run-info.ts';

/** Runs that wait for a person, a worker or a chat's client, for one cause. */
export interface RunGroup {
  needs: NonNullable<RunInfo['needs']>;
  /** Finds these runs in `list` and `act`. */
  filter: RunFilter;
  count: number;
  /** When the one that has waited longest last changed. */
  since: number;
  example: RunInfo;
}

export interface RunCounts {
  total: number;
  byStatus: Partial<Record<RunStatus, number>>;
  needs: Record<RunGroup['needs'], number>;
  /** The 100 largest. Those that need a person come first. */
  groups: RunGroup[];
}

/** The running runs whose calls are held back by one tool or model. */
export interface DependencyWait extends WaitingCalls {
  runIds: string[];
}

const MAX_GROUPS = 100;
const READS_AT_ONCE = 4;

/** The store counts what it can, and the rest is counted here. */
async function countAlike(store: Store, filter: RunFilter): Promise<RunCount[]> {
  const query = queryOf(filter);
  const counted = filter.deadLetter ? undefined : await store.countRuns?.(query);
  const wanted = filter.status && [filter.status].flat<(RunStatus | readonly RunStatus[])[]>();
  const alike = new Map<string, RunCount>();
  const add = (more: RunCount): void => {
    const key = `${more.status} ${more.cause} ${more.needs}`;
    const { count = 0, since = Infinity, example = more.example } = alike.get(key) ?? {};
    alike.set(key, { ...more, count: count + more.count, since: Math.min(since, more.since), example });
  };
  for (const group of counted ?? []) {
    if (wanted ? wanted.includes(group.status as RunStatus) : group.status !== CLAIM_STATUS) add(group);
  }
  for await (const { run, info } of findRuns(store, filter, counted && { facts: { unindexed: true } })) {
    const { id: example, status, needs, updatedAt: since } = info;
    add({ status, needs, cause: needs && runFacts(run)?.cause, count: 1, since, example });
  }
  return [...alike.values()];
}

export async function countRuns(store: Store, filter: RunFilter): Promise<RunCounts> {
  checkOptions('runs.count', filter, FILTER_RULES);
  const alike = await countAlike(store, filter);
  const counts: RunCounts = { total: 0, byStatus: {}, needs: { person: 0, worker: 0, client: 0 }, groups: [] };
  for (const { status, needs, count } of alike) {
    counts.total += count;
    counts.byStatus[status as RunStatus] = (counts.byStatus[status as RunStatus] ?? 0) + count;
    if (needs) counts.needs[needs] += count;
  }

  const toGroup = async ({ status, cause, needs, count, since, example: id }: RunCount): Promise<RunGroup[]> => {
    const run = await store.getRun(id);
    if (!run || !needs) return [];
    const own = cause ? { cause } : { status: status as RunStatus };
    return [{ needs, filter: { ...filter, needs, ...own }, count, since, example: toRunInfo(run) }];
  };
  const largest = alike
    .filter(({ needs }) => needs)
    .sort(
      (a, b) => Number(b.needs === 'person') - Number(a.needs === 'person') || b.count - a.count || a.since - b.since,
    )
    .slice(0, MAX_GROUPS);
  return { ...counts, groups: (await pMap(largest, toGroup, { concurrency: READS_AT_ONCE })).flat() };
}

export async function listWaits(store: Store, filter: RunFilter): Promise<DependencyWait[]> {
  checkOptions('runs.waitingOn', filter, FILTER_RULES);
  const waits = new Map<string, DependencyWait>();
  const addWaitsOf = async ({ info }: { info: RunInfo }): Promise<void> => {
    for (const wait of ((await loadNote(store, info.id, WAITS_NOTE)) ?? []) as WaitingCalls[]) {
      const key = `${wait.why} ${wait.component}`;
      const all = waits.get(key) ?? { ...wait, calls: 0, runIds: [] };
      all.runIds.push(info.id);
      waits.set(key, { ...all, calls: all.calls + wait.calls, since: Math.min(all.since, wait.since) });
    }
  };
  if (filter.status && ![filter.status].flat().includes('running')) return [];
  await pMap(findRuns(store, { ...filter, status: 'running' }), addWaitsOf, { concurrency: READS_AT_ONCE });
  return [...waits.values()].sort((a, b) => b.runIds.length - a.runIds.length || a.since - b.since);
}
