import type { StoredRun } from '@evenkeel/checkpoint';
import { checkValue, is } from '@evenkeel/core';
import { busy } from '../journal.ts';
import type { TopUp } from '../run/top-up.ts';
import { type ActionResult, type ActionTarget, type ActOptions, actOnMany } from './act-on-many.ts';
import { type ActionContext, type ActionRequest, type AnyAction, checkAction, perform } from './actions.ts';
import { countRuns, type DependencyWait, listWaits, type RunCounts } from './counting.ts';
import { deleteRun } from './delete-run.ts';
import type { Resolution, RestartOptions } from './editing.ts';
import { type ListOptions, listRuns, type PruneOptions, pruneRuns } from './listing.ts';
import { type DueOptions, listDue, type Recovered, type RecoverOptions, recoverRuns } from './recovery.ts';
import type { RunFilter } from './run-filter.ts';
import { loadDetails, type RunDetails, type RunInfo } from './run-info.ts';

/** The runs in a store. A call that changes a run rejects with `busy` while it is running, except `cancel` and `answer`. */
export interface StoredRuns {
  /** Newest first. */
  list(options?: ListOptions): Promise<RunInfo[]>;
  /** Counts runs by status, and groups by cause those that wait for someone to act. */
  count(filter?: RunFilter): Promise<RunCounts>;
  /** The tools and models that running runs are queued for, or are waiting to come back. */
  waitingOn(filter?: RunFilter): Promise<DependencyWait[]>;
  /** One run with its steps and its writes in doubt, or undefined. */
  inspect(id: string): Promise<RunDetails | undefined>;
  /** Stops a run as `cancelled`, in whichever process it is running. The recovery queue then leaves it alone. */
  cancel(id: string, message?: string): Promise<void>;
  /** Gives `run.waitFor(name)` its value for the next resume. One that fails the wait's `schema` is refused. */
  answer(id: string, name: string, value?: unknown): Promise<void>;
  /** Settles a write in doubt, named by its tool or its `callId`. One that is not done runs on the next resume. */
  resolve(id: string, call: string, resolution: Resolution): Promise<void>;
  /** Hands a run that has stopped, failed or been set aside back to the workers. It resumes where it was. */
  retry(id: string): Promise<void>;
  /** Adds to whatever limits a run is resumed with, and hands it back if a budget had stopped it. */
  topUp(id: string, amount: TopUp): Promise<void>;
  /**
   * Does one action to many runs, and says of each whether it was done, or why not.
   *
   * @example
   * await keel.runs.act({ reason: 'budget' }, { type: 'topUp', usd: 2 }, { by: 'on-call', dryRun: true });
   */
  act(target: ActionTarget, action: ActionRequest, options?: ActOptions): Promise<ActionResult[]>;
  /** Forgets a step and all that came after it, so that the next resume runs them again. Spend is kept. */
  restart(id: string, options?: RestartOptions): Promise<void>;
  /** Resolves to false if there was no such run. */
  delete(id: string): Promise<boolean>;
  /** Deletes old runs, and resolves to their ids. */
  prune(options: PruneOptions): Promise<string[]>;
  /** The runs that `recover` would take now. */
  due(options?: DueOptions): Promise<RunInfo[]>;
  /**
   * Hands `handler` each run that crashed, whose `resumeAt` or answer has come, or that stopped for one of `reasons`.
   *
   * @example
   * await keel.runs.recover(({ id }) => keel.run({ id }, body));
   */
  recover<Value>(
    handler: (run: RunInfo) => Value | Promise<Value>,
    options?: RecoverOptions,
  ): Promise<Recovered<Value>[]>;
}

export function storedRuns(context: ActionContext): StoredRuns {
  const { store, options } = context;
  const { clock } = options;

  const find = async (id: string): Promise<StoredRun | undefined> => {
    checkValue('runs', 'id', id, is.string);
    return store.getRun(id);
  };

  const doTo = async (id: string, type: AnyAction['type'], fields: object, more: object = {}): Promise<void> => {
    checkValue(`runs.${type}`, 'options', fields, is.object);
    const action = { ...fields, ...more, type } as AnyAction;
    checkAction(`runs.${type}`, action);
    await perform(context, id, action);
  };

  return {
    list: (filter = {}) => listRuns(store, filter),
    count: (filter = {}) => countRuns(store, filter),
    waitingOn: (filter = {}) => listWaits(store, filter),
    prune: (filter) => pruneRuns(store, clock.now(), filter),
    due: (filter = {}) => listDue(store, clock.now(), filter),
    recover: (handler, recoverOptions = {}) => recoverRuns(store, options, handler, recoverOptions),

    async inspect(id: string): Promise<RunDetails | undefined> {
      const run = await find(id);
      return run && loadDetails(store, run);
    },

    cancel: (id, message) => doTo(id, 'cancel', { message }),
    answer: (id, name, value) => doTo(id, 'answer', { name, value }),
    resolve: (id, call, resolution) => doTo(id, 'resolve', resolution, { call }),
    retry: (id) => doTo(id, 'retry', {}),
    topUp: (id, amount) => doTo(id, 'topUp', amount),
    restart: (id, restartOptions = {}) => doTo(id, 'restart', restartOptions),
    act: (target, action, actOptions = {}) => actOnMany(context, target, action, actOptions),

    async delete(id: string): Promise<boolean> {
      if (!(await find(id))) return false;
      // No session is opened, so a damaged run can be deleted too.
      const acquired = await store.acquire(id);
      if (!acquired) throw busy(id);
      await deleteRun(store, acquired);
      return true;
    },
  };
}
