import { CheckpointError, type RunQuery, type Store, type StoredRun } from '@evenkeel/checkpoint';
import { type Check, checkOptions, checkValue, is, STOP_REASONS, type StopReason } from '@evenkeel/core';
import pMap from 'p-map';
import { openSession, readRunData, runLabel, type SessionOptions } from '../journal.ts';
import { oneOrMoreOf } from './run-filter.ts';
import { IN_PROGRESS, type RunInfo, scanRuns, toRunInfo } from './run-info.ts';

export interface DueOptions {
  /** Also take runs that stopped for these reasons, or (`failed`) whose body threw. Default: none. */
  reasons?: readonly (StopReason | 'failed')[];
  /** Look at these runs alone. The turns of a chat route are taken only if they are named here. */
  ids?: readonly string[];
  /** Take at most this many, oldest first. Default: all. */
  limit?: number;
}

export interface RecoverOptions extends DueOptions {
  /** How many runs to recover at once. Default: 1. */
  concurrency?: number;
  /** Set a run aside once it has crashed this many more times without finishing a call. Default: 3. */
  maxCrashes?: number;
}

/** `skipped`: someone else took the run first. `failed`: the handler threw. */
export type Recovered<Value> = { id: string } & (
  | { status: 'handled'; value: Value }
  | { status: 'failed'; error: unknown }
  | { status: 'skipped' | 'set_aside' }
);

const DEFAULT_MAX_CRASHES = 3;
const DUE_OPTIONS: Record<keyof DueOptions, Check> = {
  reasons: oneOrMoreOf([...STOP_REASONS, 'failed']),
  ids: is.array,
  limit: is.integer(1),
};

function isDue(run: StoredRun, now: number, { reasons = [], ids }: DueOptions): boolean {
  const { status, reason, isTurn } = toRunInfo(run);
  if (run.held || status === 'unreadable' || (isTurn && !ids)) return false;
  if (status === 'crashed') return true;
  if (status === 'failed') return reasons.includes(status);
  if (status !== 'stopped' && status !== 'closed') return false;
  if ((run.resumeAt ?? Infinity) <= now || (reason && reasons.includes(reason))) return true;
  // An answer has come, or the late result of a write.
  return (reason === 'waiting' || reason === 'in_doubt') && run.inboxVersion > readRunData(run).inboxSeen;
}

/** Each asks the store for the runs that may be due in one way. */
async function* mayBeDue(store: Store, now: number, { reasons = [] }: DueOptions): AsyncGenerator<StoredRun> {
  const queries: Partial<RunQuery>[] = [
    { status: IN_PROGRESS },
    { status: ['stopped', 'closed'], dueBy: now, facts: { needs: 'worker' } },
    { status: ['stopped'], facts: { hasMail: true, needs: 'worker' } },
    ...[reasons]
      .flat()
      .map((reason) => (reason === 'failed' ? { status: [reason] } : { status: ['stopped'], facts: { reason } })),
  ];
  for (const query of queries) yield* scanRuns(store, query);
}

async function findDue(store: Store, now: number, options: DueOptions): Promise<StoredRun[]> {
  const candidates = options.ids
    ? await Promise.all(options.ids.map((id) => store.getRun(id)))
    : mayBeDue(store, now, options);
  const due = new Map<string, StoredRun>();
  for await (const run of candidates) if (run && isDue(run, now, options)) due.set(run.id, run);
  return [...due.values()].sort((a, b) => a.createdAt - b.createdAt).slice(0, options.limit);
}

export async function listDue(store: Store, now: number, options: DueOptions): Promise<RunInfo[]> {
  checkOptions('runs.due', options, DUE_OPTIONS);
  return (await findDue(store, now, options)).map(toRunInfo);
}

export async function recoverRuns<Value>(
  store: Store,
  sessionOptions: SessionOptions,
  handler: (run: RunInfo) => Value | Promise<Value>,
  options: RecoverOptions,
): Promise<Recovered<Value>[]> {
  checkValue('runs.recover', 'handler', handler, is.fn);
  checkOptions('runs.recover', options, { ...DUE_OPTIONS, concurrency: is.integer(1), maxCrashes: is.integer(0) });
  const { concurrency = 1, maxCrashes = DEFAULT_MAX_CRASHES } = options;
  const { clock } = sessionOptions;

  const recoverOne = async (id: string): Promise<Recovered<Value>> => {
    // The runs before this one took time, in which another worker may have finished it.
    const run = await store.getRun(id);
    if (!run || !isDue(run, clock.now(), options)) return { id, status: 'skipped' };
    const info = toRunInfo(run);
    try {
      if (info.status === 'crashed' && readRunData(run).crashes >= maxCrashes) {
        return { id, status: (await setAside(store, run, sessionOptions)) ? 'set_aside' : 'skipped' };
      }
      return { id, status: 'handled', value: await handler(info) };
    } catch (error) {
      const taken = error instanceof CheckpointError && error.code === 'busy';
      return taken ? { id, status: 'skipped' } : { id, status: 'failed', error };
    }
  };

  // After a failure it starts no more, and lets those under way finish.
  const errors: unknown[] = [];
  const unlessFailed = ({ id }: StoredRun): Promise<Recovered<Value> | number> | undefined =>
    errors.length > 0 ? undefined : recoverOne(id).catch((error: unknown) => errors.push(error));
  const recovered = await pMap(await findDue(store, clock.now(), options), unlessFailed, { concurrency });
  if (errors.length > 0) throw errors[0];
  return recovered as Recovered<Value>[];
}

async function setAside(store: Store, seen: StoredRun, options: SessionOptions): Promise<boolean> {
  const { session, run } = await openSession(store, seen.id, options);
  if (run.status !== seen.status || run.data !== seen.data) {
    await session.abandon();
    return false;
  }
  const { ending, crashes } = session.data;
  const message = `${runLabel(run.id)} crashed ${crashes + 1} times in a row without finishing a call, and was set aside.`;
  // Half-undone work must not be resumed as if it stood.
  await session.close(run.status === 'rolling_back' ? 'rolled_back' : 'set_aside', { ...ending, message });
  session.emit({ type: 'run.set_aside', message });
  return true;
}
