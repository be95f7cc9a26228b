import { CheckpointError, type CheckpointErrorCode, type Store } from '@evenkeel/checkpoint';
import { checkOptions, checkValue, is } from '@evenkeel/core';
import pMap from 'p-map';
import { answerTo, hasUnusedMessage, runLabel } from '../journal.ts';
import type { TopUp } from '../run/top-up.ts';
import { type ActionContext, type ActionRequest, checkAction, perform } from './actions.ts';
import { settleThere } from './editing.ts';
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
  crashed: 'has crashed, so it will be resumed anyway',
};

function whyNotRetry({ status, reason, cause }: RunInfo, filter: RunFilter): string | undefined {
  if (reason === 'in_doubt' && cause?.runId !== undefined) return settleThere(cause.runId);
  // Whoever picks these runs by their cause may have raised the limit in the workers.
  if (reason === 'budget' && cause?.budgetId === 'run' && !filter.cause) return 'has used up its budget';
  return NOT_RETRIED[reason ?? status];
}

/** Such a run would only stop again, with more to spend than anyone meant. An earlier release saved no `cause`. */
function whyNotTopUp({ reason, cause }: RunInfo, amount: TopUp): string | undefined {
  if (reason !== 'budget' || !cause) return undefined;
  if (cause.budgetId !== 'run') return 'was stopped by a shared budget, which a top-up does not raise';
  if (!amount[cause.limit as keyof TopUp])
    return `reached its limit of ${cause.limit}, which this top-up does not raise`;
  return undefined;
}

async function whyNotAnswer({ id, reason, needs }: RunInfo, name: string, store: Store): Promise<string | undefined> {
  if (reason !== 'waiting') return 'is not waiting for an answer';
  const isAnswered = needs !== 'person' && (await hasUnusedMessage(store, id, answerTo(name)));
  return isAnswered ? 'has an answer already, which it has not taken yet' : undefined;
}

/** Why to leave out a run that nobody named by its id. */
async function objection(
  store: Store,
  action: ActionRequest,
  run: RunInfo,
  filter: RunFilter | undefined,
): Promise<string | undefined> {
  const isSweeping = filter !== undefined && !filter.reason;
  switch (action.type) {
    case 'answer':
      return whyNotAnswer(run, action.name, store);
    case 'cancel':
      return run.reason === 'cancelled' ? 'has been cancelled already' : undefined;
    case 'topUp':
      return isSweeping && run.reason !== 'budget' ? 'was not stopped by a budget' : whyNotTopUp(run, action);
    case 'retry':
      return isSweeping ? whyNotRetry(run, filter) : undefined;
    default:
      return undefined;
  }
}

/** Otherwise an approval could reach a question that was asked after the one that its giver saw. */
const hasChanged = (run: RunInfo, seen: SeenRun): boolean =>
  run.status !== seen.status || (run.status !== 'running' && run.updatedAt !== seen.updatedAt);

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
    const kind = (await objection(context.store, action, info, filter)) ? 'unsuited' : 'suited';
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
    const expect = async (run: RunInfo): Promise<void> => {
      const isStale = seen && hasChanged(run, seen);
      const why = isStale ? 'has changed since it was listed' : await objection(context.store, action, run, filter);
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
