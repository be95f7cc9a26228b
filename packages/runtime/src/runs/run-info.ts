import { CheckpointError, type RunQuery, type Step, type Store, type StoredRun } from '@evenkeel/checkpoint';
import type { StopCause, StopReason } from '@evenkeel/core';
import {
  type CallKind,
  CLAIM_STATUS,
  DIVERGED_NOTE,
  type DivergenceNote,
  decodeInput,
  decodeResult,
  type Entry,
  hasWorkLeft,
  inputOf,
  isFinishedWork,
  loadContents,
  type RollbackReport,
  type RunData,
  readRunData,
  type StoredStatus,
  toStep,
  type Usage,
  wakesOnMail,
} from '../journal.ts';
import { readTopUp, TOP_UP_NOTE, type TopUp } from '../run/top-up.ts';
import { WAITS_NOTE, type WaitingCalls } from '../run/waits.ts';
import { loadActions, type RecordedAction } from './action-log.ts';

/** The list may grow. */
export type RunStatus =
  | 'running'
  /** It was running, and its holder is gone. */
  | 'crashed'
  | 'completed'
  | 'stopped'
  /** Its body threw. */
  | 'failed'
  /** A journal that was closed, or a run that was restarted and has not run since. */
  | 'closed'
  | 'rolled_back'
  /** It kept crashing, and the recovery queue gave up on it. */
  | 'set_aside'
  /** It is damaged, or in a newer format. `message` says which. */
  | 'unreadable';

export const RUN_STATUSES: readonly RunStatus[] = [
  'running',
  'crashed',
  'completed',
  'stopped',
  'failed',
  'closed',
  'rolled_back',
  'set_aside',
  'unreadable',
];

export interface RunInfo {
  id: string;
  status: RunStatus;
  reason?: StopReason;
  message?: string;
  /**
   * Who has to act before it goes on: a `worker` if it crashed, has a `resumeAt` or has been answered. For a turn of a
   * chat, that is its `client`.
   */
  needs?: 'person' | 'worker' | 'client';
  /** What lay behind the stop. `explainRun` of `@evenkeel/observe` puts it into words. */
  cause?: StopCause;
  resumeAt?: number;
  /** The names that a `waiting` run needs an answer to. */
  waitingFor?: string[];
  /** The JSON Schema of each of those answers, where its wait states one. */
  answerSchemas?: Record<string, Record<string, unknown>>;
  tenant?: string;
  thread?: string;
  /** It answers a turn of a chat, so only that chat's route can resume it. */
  isTurn?: true;
  input?: unknown;
  /** As of the last time that the run ended. */
  usage?: Usage;
  rollback?: RollbackReport;
  createdAt: number;
  updatedAt: number;
}

/** A write that may or may not have happened. */
export interface DoubtfulWrite {
  callId: string;
  name: string;
  /** Without secrets, and cut if it is large, unless the tool has an `undo`. */
  input: unknown;
  idempotencyKey: string;
}

export interface RunDetails extends RunInfo {
  /** What a completed run returned. */
  value?: unknown;
  steps: (Step & { callId: string; kind: CallKind; agent?: string; undone?: true })[];
  inDoubt: DoubtfulWrite[];
  /** Present while calls of a running run are queued, or are waiting for a dependency to return. */
  waitingOn?: WaitingCalls[];
  /** The first of the saved calls that a resume passed over, the last time that one did, and how many there were. */
  diverged?: { callId: string; kind: CallKind; name: string; agent?: string; passedOver: number };
  /** What has been done to it from outside, oldest first. Present if anything has. */
  actions?: RecordedAction[];
  /** All that `runs.topUp` has added to its limits. */
  topUp?: TopUp;
}

export const IN_PROGRESS: readonly StoredStatus[] = ['running', 'rolling_back'];
const PAGE_SIZE = 500;

function needsOf(run: StoredRun, status: RunStatus, { ending, inboxSeen, isTurn }: RunData): RunInfo['needs'] {
  if (status === 'running') return undefined;
  const hasMail = wakesOnMail(status, ending) && run.inboxVersion > inboxSeen;
  if (status === 'crashed' || run.resumeAt !== undefined || hasMail) return isTurn ? 'client' : 'worker';
  return hasWorkLeft(status, ending) ? 'person' : undefined;
}

/** Reads a store's row. A damaged one comes back as `unreadable`. */
export function toRunInfo(run: StoredRun): RunInfo {
  const { id, resumeAt, createdAt, updatedAt } = run;
  const stored = run.status as StoredStatus;
  const status = stored === 'running' || stored === 'rolling_back' ? (run.held ? 'running' : 'crashed') : stored;
  try {
    const data = readRunData(run);
    const { value: _value, ...ending } = data.ending;
    return {
      id,
      status,
      ...ending,
      needs: needsOf(run, status, data),
      resumeAt,
      tenant: data.tenant,
      thread: data.thread,
      isTurn: data.isTurn,
      input: inputOf(id, data),
      createdAt,
      updatedAt,
    };
  } catch (error) {
    // One bad run must not hide the others.
    if (!(error instanceof CheckpointError)) throw error;
    return { id, status: 'unreadable', needs: 'person', message: error.message, createdAt, updatedAt };
  }
}

function toDoubtfulWrites(entries: Iterable<Entry>): DoubtfulWrite[] {
  return [...entries].flatMap((entry) =>
    entry.write?.state === 'doubt'
      ? { callId: entry.key, name: entry.name, input: decodeInput(entry), idempotencyKey: entry.write.idempotencyKey }
      : [],
  );
}

export async function loadDetails(store: Store, run: StoredRun): Promise<RunDetails> {
  const value = decodeResult({ kind: 'run', name: run.id }, readRunData(run).ending.value);
  const { entries, notes } = await loadContents(store, run.id);
  const steps = entries.filter(isFinishedWork).map((entry) => {
    const { key: callId, kind, agent, undo } = entry;
    return { ...toStep(entry), callId, kind, agent, undone: undo === 'done' || undefined };
  });
  const info = toRunInfo(run);
  const waitingOn = info.status === 'running' ? (notes.get(WAITS_NOTE) as WaitingCalls[] | undefined) : undefined;
  const actions = await loadActions(store, run, notes);
  const topUp = readTopUp(notes.get(TOP_UP_NOTE));
  const details = {
    ...info,
    value,
    steps,
    inDoubt: toDoubtfulWrites(entries),
    ...(waitingOn?.length && { waitingOn }),
    ...(actions.length > 0 && { actions }),
    ...(topUp && { topUp }),
  };
  if (!notes.has(DIVERGED_NOTE)) return details;
  const { upTo: _upTo, ...diverged } = notes.get(DIVERGED_NOTE) as DivergenceNote;
  return { ...details, diverged };
}

/** Every run that matches, newest first, read a page at a time. `limit` is how many the caller expects to need. */
export async function* scanRuns(store: Store, query: Partial<RunQuery>): AsyncGenerator<StoredRun> {
  let { after, limit = PAGE_SIZE } = query;
  for (limit = Math.min(limit, PAGE_SIZE); ; limit = PAGE_SIZE) {
    const page = await store.listRuns({ ...query, after, limit });
    yield* page.filter(({ status }) => status !== CLAIM_STATUS);
    if (page.length < limit) return;
    after = page.at(-1);
  }
}
