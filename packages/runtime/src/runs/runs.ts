import { CheckpointError, type Store, type StoredRun } from '@evenkeel/checkpoint';
import { checkValue, is } from '@evenkeel/core';
import {
  answerTo,
  busy,
  CANCEL,
  encodeResult,
  noSuchRun,
  type Opened,
  openSession,
  postMessage,
  runLabel,
  type SessionOptions,
} from '../journal.ts';
import { problemWith } from '../run/answer-schema.ts';
import { deleteRun } from './delete-run.ts';
import { type CodecOf, forgetFrom, type Resolution, type RestartOptions, resolveWrite } from './editing.ts';
import { type ListOptions, listRuns, type PruneOptions, pruneRuns } from './listing.ts';
import { type DueOptions, listDue, type Recovered, type RecoverOptions, recoverRuns } from './recovery.ts';
import { loadDetails, type RunDetails, type RunInfo, toRunInfo } from './run-info.ts';

/** The runs in a store. A call that changes a run rejects with `busy` while it is running, except `cancel` and `answer`. */
export interface StoredRuns {
  /** Newest first. */
  list(options?: ListOptions): Promise<RunInfo[]>;
  /** One run with its steps and its writes in doubt, or undefined. */
  inspect(id: string): Promise<RunDetails | undefined>;
  /** Stops a run as `cancelled`, in whichever process it is running. The recovery queue then leaves it alone. */
  cancel(id: string, message?: string): Promise<void>;
  /** Gives `run.waitFor(name)` its value for the next resume. One that fails the wait's `schema` is refused. */
  answer(id: string, name: string, value?: unknown): Promise<void>;
  /** Settles a write in doubt, named by its tool or its `callId`. One that is not done runs on the next resume. */
  resolve(id: string, call: string, resolution: Resolution): Promise<void>;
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

export const CANCELLED_MESSAGE = 'The run was cancelled.';

function refuseIfOver(run: StoredRun, verb: string, over = ['completed', 'rolling_back', 'rolled_back']): void {
  if (!over.includes(run.status)) return;
  throw new CheckpointError(
    'wrong_state',
    `${runLabel(run.id)} is ${run.status.replace('_', ' ')}, so it cannot be ${verb}.`,
  );
}

export function storedRuns(store: Store, options: SessionOptions, codecOf: CodecOf = () => undefined): StoredRuns {
  const { clock } = options;

  const find = async (id: string): Promise<StoredRun | undefined> => {
    checkValue('runs', 'id', id, is.string);
    return store.getRun(id);
  };

  /** `change` ends by freeing the lease. If it throws, nothing is saved. */
  const edit = async (id: string, change: (opened: Opened) => Promise<void>): Promise<void> => {
    checkValue('runs', 'id', id, is.string);
    const opened = await openSession(store, id, options);
    await change(opened).finally(() => opened.session.abandon());
  };

  return {
    list: (filter = {}) => listRuns(store, filter),
    prune: (filter) => pruneRuns(store, clock.now(), filter),
    due: (filter = {}) => listDue(store, clock.now(), filter),
    recover: (handler, recoverOptions = {}) => recoverRuns(store, options, handler, recoverOptions),

    async inspect(id: string): Promise<RunDetails | undefined> {
      const run = await find(id);
      return run && loadDetails(store, run);
    },

    async cancel(id: string, message: string = CANCELLED_MESSAGE): Promise<void> {
      checkValue('runs.cancel', 'message', message, is.text);
      try {
        await edit(id, async ({ session, run }) => {
          refuseIfOver(run, 'cancelled');
          await session.close('stopped', { reason: 'cancelled', message, usage: session.data.ending.usage });
        });
      } catch (error) {
        if (!(error instanceof CheckpointError && error.code === 'busy')) throw error;
        await postMessage(store, id, CANCEL, message);
      }
    },

    async answer(id: string, name: string, value?: unknown): Promise<void> {
      checkValue('runs.answer', 'name', name, is.text);
      const run = await find(id);
      if (!run) throw noSuchRun(id);
      refuseIfOver(run, 'answered');
      const { waitingFor, answerSchemas = {} } = toRunInfo(run);
      if (waitingFor && !waitingFor.includes(name)) {
        throw new CheckpointError(
          'not_found',
          `${runLabel(id)} is waiting for ${waitingFor.join(', ')}, not for ${JSON.stringify(name)}.`,
        );
      }
      const problem = await problemWith(value, Object.hasOwn(answerSchemas, name) ? answerSchemas[name] : undefined);
      if (problem) throw new TypeError(`${runLabel(id)} cannot take that answer to ${name}: ${problem}`);
      await postMessage(store, id, answerTo(name), encodeResult({ kind: 'wait', name }, value, undefined));
    },

    resolve: (id, call, resolution) =>
      edit(id, async ({ session, run }) => {
        resolveWrite(session, call, resolution, codecOf);
        await session.release(session.data.ending.reason === 'in_doubt' ? clock.now() : run.resumeAt);
      }),

    restart: (id, restartOptions = {}) =>
      edit(id, async ({ session, run }) => {
        refuseIfOver(run, 'restarted before the rollback is finished', ['rolling_back']);
        forgetFrom(session, restartOptions);
        // A cancel that came too late for the old run is not meant for the new one.
        await session.inbox.read();
        session.inbox.take(CANCEL);
        await session.close('closed', { usage: session.data.ending.usage }, clock.now());
      }),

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
