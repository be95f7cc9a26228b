import { CheckpointError, type RunQuery, type Step, type Store, type StoredRun } from '@evenkeel/checkpoint';
import type { StopReason } from '@evenkeel/core';
import {
  type CallKind,
  CLAIM_STATUS,
  DIVERGED_NOTE,
  type DivergenceNote,
  decodeInput,
  decodeResult,
  type Entry,
  inputOf,
  isFinishedWork,
  loadContents,
  type RollbackReport,
  readRunData,
  type StoredStatus,
  toStep,
  type Usage,
} from '../journal.ts';
import { WAITS_NOTE, type WaitingCalls } from '../run/waits.ts';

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
  resumeAt?: number;
  /** The names that a `waiting` run needs an answer to. */
  waitingFor?: string[];
  /** The JSON Schema of each of those answers, where its wait states one. */
  answerSchemas?: Record<string, Record<string, unknown>>;
  tenant?: string;
  thread?: string;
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
}

export const IN_PROGRESS: readonly StoredStatus[] = ['running', 'rolling_back'];
const PAGE_SIZE = 500;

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
      resumeAt,
      tenant: data.tenant,
      thread: data.thread,
      input: inputOf(id, data),
      createdAt,
      updatedAt,
    };
  } catch (error) {
    // One bad run must not hide the others.
    if (!(error instanceof CheckpointError)) throw error;
    return { id, status: 'unreadable', message: error.message, createdAt, updatedAt };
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
  const details = {
    ...info,
    value,
    steps,
    inDoubt: toDoubtfulWrites(entries),
    ...(waitingOn?.length && { waitingOn }),
  };
  if (!notes.has(DIVERGED_NOTE)) return details;
  const { upTo: _upTo, ...diverged } = notes.get(DIVERGED_NOTE) as DivergenceNote;
  return { ...details, diverged };
}

/** Every run that matches, newest first, read a page at a time. */
export async function* scanRuns(store: Store, query: Omit<RunQuery, 'limit'>): AsyncGenerator<StoredRun> {
  for (let { after } = query; ; ) {
    const page = await store.listRuns({ ...query, after, limit: PAGE_SIZE });
    yield* page.filter(({ status }) => status !== CLAIM_STATUS);
    if (page.length < PAGE_SIZE) return;
    after = page.at(-1);
  }
}
