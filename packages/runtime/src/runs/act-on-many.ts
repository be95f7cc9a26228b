import { CheckpointError, type CheckpointErrorCode } from '@evenkeel/checkpoint';
import { checkOptions, checkValue, is } from '@evenkeel/core';
import pMap from 'p-map';
import { runLabel } from '../journal.ts';
import { type ActionContext, type ActionRequest, checkAction, perform } from './actions.ts';
import { FILTER_RULES, findRuns, type RunFilter } from './run-filter.ts';
import { RUN_STATUSES, type RunInfo } from './run-info.ts';

/** A run as it was when someone looked at it. It is left alone if it has changed since. */
export type SeenRun = Pick<RunInfo, 'id' | 'status' | 'updatedAt'>;

/** Ids, runs that `list` gave, or a filter. */
export type ActionTarget = readonly (string | SeenRun)[] | RunFilter;

export interface ActOptions {
  /** Who is acting, for the record on each run. Default: none. */
  by?: string;
  /** Only say what would be done. Default: false. */
  dryRun?: boolean;
  /** With a filter: act on at most this many runs, newest first, and report at most as many that are left out. Default: all. */
  limit?: number;
}

/** What became of one run. In a dry run, `done` means that it would be. */
export type ActionResult = { id: string; seen?: SeenRun } & (
  | { done: true }
  | { done: false; code: CheckpointErrorCode | 'invalid'; message: string }
);

const AT_ONCE = 4;
const ACTIONS: readonly ActionRequest['type'][] = ['retry', 'cancel', 'answer', 'topUp', 'resolve'];

/** Why a retry would do these runs no good, or is not what their owner wants. */
const NOT_RETRIED: Record<string, string> = {
  waiting: 'is waiting for an answer',
  in_doubt: 'has a write in doubt, which has to be settled',
  cancelled: 'was cancelled',
  closed: 'has not stopped or failed',
  crashed: 'has crashed, so the workers will take it anyway',
};

/** Why to leave out a run that nobody named by its id. */
function objection(
  action: ActionRequest,
  run: RunInfo,
  seen: SeenRun,
  filter: RunFilter | undefined,
): string | undefined {
  // Otherwise an approval could reach a question that was asked after the one that its giver saw.
  if (run.status !== seen.status || (run.status !== 'running' && run.updatedAt !== seen.updatedAt))
    return 'has changed since it was listed';
  if (action.type === 'answer' && run.reason !== 'waiting') return 'is not waiting for an answer';
  if (action.type === 'answer' && run.needs === 'worker') return 'has an answer already, which no worker has taken yet';
  if (action.type === 'cancel' && run.reason === 'cancelled') return 'has been cancelled already';
  if (!filter || filter.reason) return undefined;
  if (action.type === 'topUp' && run.reason !== 'budget') return 'was not stopped by a budget';
  return action.type === 'retry' ? NOT_RETRIED[run.reason ?? run.status] : undefined;
}

const isTarget = is.check(
  'an id, or a run that runs.list gave',
  (one) => typeof one === 'string' || (typeof (one as SeenRun)?.id === 'string' && 'updatedAt' in (one as SeenRun)),
);

const UNFINISHED = RUN_STATUSES.filter((status) => !['completed', 'rolled_back', 'unreadable'].includes(status));

/** All are listed before any is changed, so that a run that a worker takes and stops again is not met twice. */
async function pick(
  context: ActionContext,
  filter: RunFilter,
  action: ActionRequest,
  limit = Infinity,
): Promise<SeenRun[]> {
  checkOptions('runs.act: filter', filter, FILTER_RULES);
  // A variable that is not set must not cancel everything.
  if (!Object.values(filter).some((given) => (typeof given === 'string' ? given.trim() : given)))
    throw new TypeError('runs.act: the filter is empty, and would match every run');
  const picked: SeenRun[] = [];
  const counts = { suited: 0, unsuited: 0 };
  for await (const { info } of findRuns(context.store, { ...filter, status: filter.status ?? UNFINISHED })) {
    const kind = objection(action, info, info, filter) ? 'unsuited' : 'suited';
    if (counts[kind]++ < limit) picked.push({ id: info.id, status: info.status, updatedAt: info.updatedAt });
    if (counts.suited >= limit) break;
  }
  return picked;
}

export async function actOnMany(
  context: ActionContext,
  target: ActionTarget,
  action: ActionRequest,
  options: ActOptions,
): Promise<ActionResult[]> {
  checkValue('runs.act', 'action.type', action?.type, is.oneOf(...ACTIONS));
  checkAction('runs.act', action);
  checkOptions('runs.act', options, { by: is.text, dryRun: is.boolean, limit: is.integer(1) });
  const named = Array.isArray(target) ? (target as (string | SeenRun)[]) : undefined;
  const filter = named ? undefined : (target as RunFilter);
  for (const one of named ?? []) checkValue('runs.act', 'each run', one, isTarget);
  if (action.type === 'resolve' && named?.length !== 1)
    throw new TypeError('runs.act: a write in doubt is settled in one run at a time, since each needs its own check');

  let outage: CheckpointError | undefined;
  const actOn = async ([id, seen]: [string, SeenRun | undefined]): Promise<ActionResult> => {
    const expect = (run: RunInfo): void => {
      const why = seen && objection(action, run, seen, filter);
      if (why) throw new CheckpointError('wrong_state', `${runLabel(id)} ${why}.`);
    };
    const about = { id, ...(seen && { seen: { id, status: seen.status, updatedAt: seen.updatedAt } }) };
    if (outage) return { ...about, done: false, code: 'storage', message: `Not tried. ${outage.message}` };
    try {
      await perform(context, id, action, { ...options, expect: seen && expect });
      return { ...about, done: true };
    } catch (error) {
      const code = error instanceof CheckpointError ? error.code : error instanceof TypeError ? 'invalid' : 'storage';
      const message = error instanceof Error ? error.message : String(error);
      // Each of the rest would wait out the store's timeout.
      if (code === 'storage') outage ??= new CheckpointError(code, message);
      return { ...about, done: false, code, message };
    }
  };
  const runs = named ?? (await pick(context, filter as RunFilter, action, options.limit));
  const once = new Map(runs.map((one) => (typeof one === 'string' ? [one, undefined] : [one.id, one])));
  return pMap(once, actOn, { concurrency: AT_ONCE });
}
