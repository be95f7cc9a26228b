import { CheckpointError, type Store } from '@evenkeel/checkpoint';
import { type Check, checkOptions, checkValue, is, redactValue } from '@evenkeel/core';
import {
  answerTo,
  busy,
  CANCEL,
  encodeResult,
  noSuchRun,
  noteEndOfLife,
  openSession,
  postMessage,
  runLabel,
  type Session,
  type SessionOptions,
} from '../journal.ts';
import { problemWith } from '../run/answer-schema.ts';
import { addTopUp, TOP_UP_RULES, type TopUp } from '../run/top-up.ts';
import { noteAction, postAction, type RecordedAction } from './action-log.ts';
import { type CodecOf, forgetFrom, type Resolution, type RestartOptions, resolveWrite } from './editing.ts';
import { findRuns } from './run-filter.ts';
import { type RunInfo, toRunInfo } from './run-info.ts';

/** What can be done to a run without its code. Each is the method of `keel.runs` that has the same name. */
export type ActionRequest =
  | { type: 'retry' }
  | { type: 'cancel'; message?: string }
  | { type: 'answer'; name: string; value?: unknown }
  | ({ type: 'topUp' } & TopUp)
  | ({ type: 'resolve'; call: string } & Resolution);

export type AnyAction = ActionRequest | ({ type: 'restart' } & RestartOptions);

export interface ActionContext {
  store: Store;
  options: SessionOptions;
  codecOf: CodecOf;
  /** Cancels a run that this process is running. False if it is not. */
  cancelHere(id: string, message: string): boolean;
  /** Follows the cancel of a run that was not running here. */
  afterCancel(id: string): Promise<void>;
}

interface Terms {
  by?: string;
  dryRun?: boolean;
  /** Throws if the run, as it stands now, is not what the caller meant. */
  expect?(run: RunInfo): Promise<void>;
}

interface Kind<Action> {
  rules: Record<string, Check>;
  /** Finishes the sentence "… so it cannot be". */
  verb: string;
  /** The stored statuses in which it is refused. */
  refusedIn: readonly string[];
  check?(action: Action, run: RunInfo): Promise<void>;
  /** Makes the change under the run's lease. Returns what saves it, and frees the lease. */
  change?(action: Action, session: Session, run: RunInfo, context: ActionContext): () => Promise<void>;
  /** The message that does it without the lease, for a run that is running or where there is no `change`. */
  message?(action: Action): [name: string, body: string];
  /** Follows a change that has been saved. */
  after?(run: RunInfo, context: ActionContext, by?: string): Promise<void>;
}

export const CANCELLED_MESSAGE = 'The run was cancelled.';
const OVER = ['completed', 'rolling_back', 'rolled_back'];
const MAX_DETAIL_CHARS = 1_000;

async function goOn(session: Session): Promise<void> {
  // A cancel that came too late for the run's last life is not meant for its next.
  await session.inbox.read();
  session.inbox.take(CANCEL);
  await session.handBack();
}

/** The later runs of a thread that stopped at a write of this run. One that is still in doubt stops again. */
async function retryThoseHeldUp({ id, thread }: RunInfo, context: ActionContext, by?: string): Promise<void> {
  if (thread === undefined) return;
  const isHeldUp = ({ reason, cause }: RunInfo): boolean => reason === 'in_doubt' && cause?.runId === id;
  const expect = async (run: RunInfo): Promise<void> => {
    if (!isHeldUp(run)) throw new CheckpointError('wrong_state', `${runLabel(run.id)} has gone on.`);
  };
  for await (const { info } of findRuns(context.store, { thread, status: 'stopped', reason: 'in_doubt' })) {
    if (isHeldUp(info)) await perform(context, info.id, { type: 'retry' }, { by, expect }).catch(() => {});
  }
}

const KINDS: { [Type in AnyAction['type']]: Kind<Extract<AnyAction, { type: Type }>> } = {
  retry: {
    rules: {},
    verb: 'retried',
    refusedIn: OVER,
    change: (_action, session) => () => goOn(session),
  },

  cancel: {
    rules: { message: is.text },
    verb: 'cancelled',
    refusedIn: OVER,
    change:
      ({ message = CANCELLED_MESSAGE }, session, { id, usage }, { afterCancel }) =>
      () =>
        session.close('stopped', { reason: 'cancelled', message, usage }).then(() => afterCancel(id)),
    message: ({ message = CANCELLED_MESSAGE }) => [CANCEL, message],
  },

  answer: {
    rules: { name: is.required(is.text), value: is.anything },
    verb: 'answered',
    refusedIn: OVER,
    async check({ name, value }, { id, waitingFor, answerSchemas = {} }) {
      if (waitingFor && !waitingFor.includes(name)) {
        throw new CheckpointError(
          'not_found',
          `${runLabel(id)} is waiting for ${waitingFor.join(', ')}, not for ${JSON.stringify(name)}.`,
        );
      }
      const problem = await problemWith(value, Object.hasOwn(answerSchemas, name) ? answerSchemas[name] : undefined);
      if (problem) throw new TypeError(`${runLabel(id)} cannot take that answer to ${name}: ${problem}`);
    },
    message: ({ name, value }) => [answerTo(name), encodeResult({ kind: 'wait', name }, value, undefined)],
  },

  topUp: {
    rules: TOP_UP_RULES,
    verb: 'topped up',
    refusedIn: OVER,
    change({ type: _type, ...amount }, session, { reason, resumeAt }) {
      addTopUp(session, amount);
      return () => (reason === 'budget' ? session.handBack() : session.release(resumeAt));
    },
  },

  resolve: {
    rules: { call: is.required(is.text), done: is.required(is.boolean), value: is.anything },
    verb: 'resolved',
    refusedIn: [],
    change({ type: _type, call, ...resolution }, session, { reason, cause, resumeAt }, { codecOf, options }) {
      resolveWrite(session, call, resolution, codecOf, cause?.runId);
      return () => session.release(reason === 'in_doubt' ? options.clock.now() : resumeAt);
    },
    after: retryThoseHeldUp,
  },

  restart: {
    rules: { from: is.text, repeatWrites: is.boolean },
    verb: 'restarted before the rollback is finished',
    refusedIn: ['rolling_back'],
    change({ type: _type, ...restart }, session) {
      forgetFrom(session, restart);
      return () => goOn(session);
    },
  },
};

export function checkAction(owner: string, action: AnyAction): void {
  checkValue(owner, 'action', action, is.object);
  const { type, ...fields } = action;
  checkValue(owner, 'type', type, is.oneOf(...Object.keys(KINDS)));
  checkOptions(owner, fields as Record<string, unknown>, KINDS[type].rules);
  if (type === 'topUp' && Object.values(fields).every((amount) => amount === undefined))
    throw new TypeError(`${owner}: give at least one of ${Object.keys(TOP_UP_RULES).join(', ')}`);
}

function toRecord({ type, ...details }: AnyAction, run: RunInfo, at: number, by?: string): RecordedAction {
  const shown = <Value>(value: Value): Value => redactValue(value, { maxChars: MAX_DETAIL_CHARS }) as Value;
  const { status, reason, message } = run;
  const fields = Object.entries(details).filter(([, value]) => value !== undefined);
  const kept = Object.fromEntries(fields.map(([name, value]) => [name, shown(value)]));
  return { type, at, by, details: kept, was: { status, reason, message: message && shown(message) } };
}

/** Does one checked action to one run and records it there, or throws why not. */
export async function perform(
  context: ActionContext,
  id: string,
  action: AnyAction,
  { by, dryRun, expect }: Terms = {},
): Promise<void> {
  checkValue('runs', 'id', id, is.string);
  const { store, options } = context;
  const kind = KINDS[action.type] as Kind<AnyAction>;
  const record = (run: RunInfo): RecordedAction => toRecord(action, run, options.clock.now(), by);
  const admit = async (stored: string, run: RunInfo): Promise<void> => {
    if (kind.refusedIn.includes(stored)) {
      const message = `${runLabel(id)} is ${stored.replace('_', ' ')}, so it cannot be ${kind.verb}.`;
      throw new CheckpointError('wrong_state', message);
    }
    await expect?.(run);
    await kind.check?.(action, run);
  };
  const find = async (): Promise<{ stored: string; run: RunInfo; held: boolean }> => {
    const found = await store.getRun(id);
    if (!found) throw noSuchRun(id);
    return { stored: found.status, run: toRunInfo(found), held: found.held };
  };

  const post = async (run: RunInfo): Promise<void> => {
    await postMessage(store, id, ...(kind.message as NonNullable<typeof kind.message>)(action));
    await postAction(store, id, record(run));
  };

  if (dryRun) {
    const { stored, run, held } = await find();
    if (held && !kind.message) throw busy(id);
    if (run.status === 'unreadable') throw new CheckpointError('corrupt', run.message as string);
    return admit(stored, run);
  }

  if (action.type === 'cancel' && expect) await expect((await find()).run);
  // For a run that was named by its id nothing has been awaited yet, so it makes no further call.
  const isCancelledHere = action.type === 'cancel' && context.cancelHere(id, action.message ?? CANCELLED_MESSAGE);
  if (isCancelledHere) return postAction(store, id, record({ status: 'running' } as RunInfo));

  const unlessBusy = (error: unknown): undefined => {
    if (!(kind.change && kind.message && error instanceof CheckpointError && error.code === 'busy')) throw error;
  };
  // An answer needs the lease only to keep what was expected true, so that one of two people who answer at once is refused.
  const opened = (kind.change || expect) && (await openSession(store, id, options).catch(unlessBusy));
  if (opened) {
    const { session } = opened;
    // The lease is this call's own, so a run that says that it is running has crashed.
    const run = toRunInfo({ ...opened.run, held: false });
    try {
      await admit(opened.run.status, run);
      if (!kind.change) return await post(run);
      noteEndOfLife(session, opened.run);
      const save = kind.change(action, session, run, context);
      noteAction(session, record(run));
      await save();
    } finally {
      await session.abandon();
    }
    // The action has been done. A caller who was told otherwise might do it twice.
    return kind.after?.(run, context, by).catch(() => {});
  }

  const { stored, run } = await find();
  // A run that is being rolled back can still be asked to stop.
  await admit(kind.change ? 'running' : stored, run);
  await post(run);
}
