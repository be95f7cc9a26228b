import { explainRun } from '@evenkeel/observe';
import type { DependencyWait, RunGroup, RunInfo, RunStatus } from '@evenkeel/runtime';
import type { Runs, Store } from 'evenkeel';
import { storedAccount } from '../account/stored-account.ts';
import { CliError } from '../cli-error.ts';
import { findRun } from '../runs/open-store.ts';
import { toRunRow } from './run-row.ts';
import { TraceTail } from './trace-tail.ts';
import { filterOf, type GroupView, type Overview, type RunRow, type RunsView, type RunView } from './views.ts';

export interface Sources {
  runs: Runs;
  store: Store;
  traces: readonly string[];
  storeFlags?: readonly string[];
}

/** Gives a view as it stands, each time that it is called. The same object again means that nothing has changed. */
export type Loader<View> = () => Promise<View>;

type Query = Record<string, string | undefined>;

const PAGE_ROWS = 50;
const LATEST_ROWS = 8;
const IDS_PER_WAIT = 20;

/** A running run's row says what it is waiting for. */
function toRows(runs: RunInfo[], waits: DependencyWait[]): RunRow[] {
  return runs.map((run) => toRunRow({ ...run, waitingOn: waits.filter(({ runIds }) => runIds.includes(run.id)) }));
}

function toGroupView({ example, ...group }: RunGroup): GroupView {
  const { why, next } = explainRun(example);
  // A step with an action leads up to its command, and has a button here.
  return { ...group, example: toRunRow(example), why, advice: next.find(({ action }) => !action)?.advice };
}

export function overview({ runs }: Sources): Loader<Overview> {
  return async () => {
    const [counts, waits, latest] = await Promise.all([
      runs.count(),
      runs.waitingOn(),
      runs.list({ limit: LATEST_ROWS }),
    ]);
    return {
      ...counts,
      groups: counts.groups.map(toGroupView),
      waits: waits.map(({ runIds, ...wait }) => ({
        ...wait,
        runs: runIds.length,
        runIds: runIds.sort().slice(0, IDS_PER_WAIT),
      })),
      latest: toRows(latest, waits),
    };
  };
}

export function runList({ runs }: Sources, query: Query): Loader<RunsView> {
  const after = query.after === undefined ? undefined : { id: query.after, createdAt: Number(query.at) };
  if (after && !Number.isFinite(after.createdAt)) throw new CliError('usage', 'The address has `after` without `at`.');
  return async () => {
    const filter = filterOf(query);
    const [found, { total, byStatus }] = await Promise.all([
      runs.list({ ...filter, after, limit: PAGE_ROWS + 1 }),
      runs.count({ ...filter, status: undefined }),
    ]);
    const waits = found.some(({ status }) => status === 'running') ? await runs.waitingOn(filter) : [];
    return {
      rows: toRows(found.slice(0, PAGE_ROWS), waits),
      hasMore: found.length > PAGE_ROWS,
      total: filter.status ? (byStatus[filter.status as RunStatus] ?? 0) : total,
      byStatus,
    };
  };
}

export function oneRun({ runs, store, traces, storeFlags }: Sources, { id }: Query): Loader<RunView> {
  if (id === undefined) throw new CliError('usage', 'The address names no run.');
  const tail = new TraceTail(traces, id);
  let known: { stamp: string; view: RunView } | undefined;
  return async () => {
    const [stored, events] = await Promise.all([store.getRun(id), tail.read()]);
    const stamp = JSON.stringify([stored, events.length, tail.problems]);
    if (known?.stamp === stamp) return known.view;
    const run = await findRun(runs, id);
    const account = await storedAccount(store, run, { events, storeFlags });
    const heldUpBy = run.needs === 'person' && run.reason === 'in_doubt' ? run.cause?.runId : undefined;
    known = { stamp, view: { row: toRunRow(run), thread: run.thread, heldUpBy, account, unreadTraces: tail.problems } };
    return known.view;
  };
}
