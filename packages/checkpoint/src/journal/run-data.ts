import { randomBytes } from 'node:crypto';
import { STOP_REASONS, type StopCause, type StopReason } from '@evenkeel/core';
import * as z from 'zod';
import { CheckpointError } from '../checkpoint-error.ts';
import type { StoredRun } from '../store.ts';
import { type StepError, stepErrorSchema } from './entry.ts';
import { readRecord } from './read-record.ts';

/** Covers the run's data, its entries, its notes and its inbox. A run keeps the format that it was started in. */
const JOURNAL_FORMAT = 2;

export type StoredStatus =
  'running' | 'closed' | 'completed' | 'stopped' | 'failed' | 'rolling_back' | 'rolled_back' | 'set_aside';

export interface Usage {
  calls: number;
  tokens: number;
  usd: number;
  /** Some call's real cost is not known, so `usd` may be too low, or 0. */
  usdUnknown?: true;
  retries: number;
}

export interface RollbackReport {
  /** The steps that were undone, in the order in which they were undone. */
  undone: string[];
  /** The undos that failed or could not be found, and the writes in doubt. Another rollback tries them again. */
  failed: { name: string; error: StepError }[];
  /** Writes that happened and declare no `undo`. */
  irreversible: string[];
}

/** How a run last ended. */
export interface Ending {
  reason?: StopReason;
  message?: string;
  cause?: StopCause;
  waitingFor?: string[];
  /** The JSON Schema of each answer whose wait states one. */
  answerSchemas?: Record<string, Record<string, unknown>>;
  /** Encoded. */
  value?: string;
  usage?: Usage;
  rollback?: RollbackReport;
}

export interface RunData {
  format: number;
  /** Part of each idempotency key, so that a deleted or restarted run does not reuse its keys. */
  salt: string;
  /** Encoded. */
  input?: string;
  tenant?: string;
  thread?: string;
  /** It answers a turn of a chat, whose route alone has its body. */
  isTurn?: true;
  /** Encoded: options that a resume keeps unless it is given new ones. */
  settings?: string;
  /** Rises at each deliberate end. A crash leaves it, which tells a resume what to carry over. */
  epoch: number;
  /** Resumes after a crash since a call last finished. */
  crashes: number;
  /** The inbox version that the run had read when it ended. */
  inboxSeen: number;
  /** The run's counter, as of the last time that this was saved. */
  ticks?: number;
  ending: Ending;
}

export const endingSchema = z.object({
  reason: z.enum(STOP_REASONS).optional(),
  message: z.string().optional(),
  cause: z
    .object({
      component: z.string(),
      reason: z.string(),
      status: z.number(),
      message: z.string(),
      budgetId: z.string(),
      limit: z.string(),
      loop: z.string(),
      callId: z.string(),
      runId: z.string(),
    })
    .partial()
    .optional(),
  waitingFor: z.array(z.string()).optional(),
  answerSchemas: z.record(z.string(), z.record(z.string(), z.unknown())).optional(),
  value: z.string().optional(),
  usage: z
    .object({
      calls: z.number(),
      tokens: z.number(),
      usd: z.number(),
      usdUnknown: z.literal(true).optional(),
      retries: z.number(),
    })
    .optional(),
  rollback: z
    .object({
      undone: z.array(z.string()),
      failed: z.array(z.object({ name: z.string(), error: stepErrorSchema })),
      irreversible: z.array(z.string()),
    })
    .optional(),
});

const runDataSchema: z.ZodType<RunData> = z.object({
  format: z.literal([1, JOURNAL_FORMAT]),
  salt: z.string(),
  input: z.string().optional(),
  tenant: z.string().optional(),
  thread: z.string().optional(),
  isTurn: z.literal(true).optional(),
  settings: z.string().optional(),
  epoch: z.int(),
  crashes: z.int(),
  inboxSeen: z.int(),
  ticks: z.int().optional(),
  ending: endingSchema,
});
const formatSchema = z.looseObject({ format: z.int() });

export const newSalt = (): string => randomBytes(5).toString('hex');

export function newRunData(fields: Pick<RunData, 'input' | 'tenant' | 'thread' | 'isTurn'>): RunData {
  return { format: JOURNAL_FORMAT, salt: newSalt(), ...fields, epoch: 0, crashes: 0, inboxSeen: 0, ending: {} };
}

export function readRunData(run: Pick<StoredRun, 'id' | 'data'>): RunData {
  const what = `Run ${JSON.stringify(run.id)}`;
  const { format } = readRecord(formatSchema, run.data, what);
  if (format > JOURNAL_FORMAT) {
    throw new CheckpointError(
      'newer_format',
      `${what} was saved in journal format ${format}, and this evenkeel reads up to ${JOURNAL_FORMAT}. Upgrade to open it.`,
    );
  }
  return readRecord(runDataSchema, run.data, what);
}
