import { type ErrorKind, type ErrorReason, quoted } from '@evenkeel/core';
import * as z from 'zod';
import { readRecord } from './read-record.ts';

/** `check` is a verdict of the loop guard that the body asked for. */
export type CallKind = 'step' | 'agent' | 'model' | 'tool' | 'wait' | 'check';

/** Why a step failed, with secrets removed. */
export interface StepError {
  kind: ErrorKind;
  reason: ErrorReason;
  message: string;
}

/** What is known of a call that changes the world. */
export interface WriteRecord {
  state: 'doubt' | 'done';
  idempotencyKey: string;
  /** Writes with one slot take each other's place when an input changes between a run and its resume. */
  slot: string;
  /** The tool or alternative that was last tried. */
  route: string;
  /** The attempt that may still be running, and the real time of its start. `outlived`: it was, when its run let go of it. */
  attempt?: { id: string; process: string; at: number; outlived?: boolean };
  /** Identifies the input of a `once` tool. */
  once?: string;
  /** The same for a `once` tool that served as its fallback. */
  routeOnce?: string;
  /** Identifies the tool and its input, wherever in the run the call sits. */
  what?: string;
  /** The same for the tool and the caller's `key`. */
  keyed?: string;
  /** The call around it ran again and finished without making it, so that call's result does not account for it. */
  passedOver?: boolean;
}

/** Hashes of a call's function, and of the place that it was called from. */
export interface CodeMark {
  own: string;
  place: string;
}

/** What a call cost, and the fallback that answered it. It is kept for people: no replay reads it. */
export interface CallReceipt {
  tokens?: number;
  usd?: number;
  usdUnknown?: true;
  fallback?: { servedBy: string; error: StepError };
}

/** One call in a journal. */
export interface Entry {
  key: string;
  /** The keys of the calls that enclose it, outermost first. */
  path: string[];
  kind: CallKind;
  name: string;
  agent?: string;
  /** `started` is a write's saved intent. The others are what the body saw. */
  state: 'started' | 'returned' | 'threw';
  /** Ticks of one counter for the whole run: when the call began, and when it ended. */
  began: number;
  ended: number;
  /** The run's epoch when the call ended. */
  epoch: number;
  /** The caller's own plain data about the result. */
  meta?: unknown;
  failure?: StepError;
  /** Never tried again, even as the failure that ended a run. */
  final?: boolean;
  /** `value` is the list of a stream's chunks. `thrown` is what followed the last one. */
  stream?: { shape: 'web' | 'iterable'; end: 'done' | 'dropped' | 'failed'; thrown?: string };
  write?: WriteRecord;
  undo?: 'due' | 'done';
  /** Names the tool that ran, among those of its name. */
  tool?: string;
  /** Kept for a call that has writes inside it. */
  code?: CodeMark;
  /** Identifies the input of a model call inside another call, wherever in the run it sits. */
  request?: string;
  /** How often a model's reply has been given up, and whether this one has. */
  askedAgain?: { times: number; due: boolean };
  receipt?: CallReceipt;
  /** Encoded: what was returned or thrown. */
  value?: string;
  /** Encoded. Kept whole while the call can be undone, and without secrets while a write is in doubt. */
  input?: string;
}

export const stepErrorSchema: z.ZodType<StepError> = z.object({
  kind: z.enum(['transient', 'permanent', 'fatal', 'cancelled']),
  reason: z.custom<ErrorReason>((reason) => typeof reason === 'string'),
  message: z.string(),
});

const headerSchema: z.ZodType<Omit<Entry, 'key' | 'value' | 'input'>> = z.object({
  path: z.array(z.string()),
  kind: z.enum(['step', 'agent', 'model', 'tool', 'wait', 'check']),
  name: z.string(),
  agent: z.string().optional(),
  state: z.enum(['started', 'returned', 'threw']),
  began: z.int(),
  ended: z.int(),
  epoch: z.int(),
  meta: z.unknown().optional(),
  failure: stepErrorSchema.optional(),
  final: z.boolean().optional(),
  stream: z
    .object({
      shape: z.enum(['web', 'iterable']),
      end: z.enum(['done', 'dropped', 'failed']),
      thrown: z.string().optional(),
    })
    .optional(),
  write: z
    .object({
      state: z.enum(['doubt', 'done']),
      idempotencyKey: z.string(),
      slot: z.string(),
      route: z.string(),
      attempt: z
        .object({ id: z.string(), process: z.string(), at: z.number(), outlived: z.boolean().optional() })
        .optional(),
      once: z.string().optional(),
      routeOnce: z.string().optional(),
      what: z.string().optional(),
      keyed: z.string().optional(),
      passedOver: z.boolean().optional(),
    })
    .optional(),
  undo: z.enum(['due', 'done']).optional(),
  tool: z.string().optional(),
  code: z.object({ own: z.string(), place: z.string() }).optional(),
  request: z.string().optional(),
  askedAgain: z.object({ times: z.int(), due: z.boolean() }).optional(),
  receipt: z
    .object({
      tokens: z.number(),
      usd: z.number(),
      usdUnknown: z.literal(true),
      fallback: z.object({ servedBy: z.string(), error: stepErrorSchema }),
    })
    .partial()
    .optional()
    .catch(undefined),
});

/** Three lines of JSON: header, value, input. The values stay text until a replay asks for them. */
export function writeEntry(entry: Entry): string {
  const header = { ...entry, key: undefined, value: undefined, input: undefined };
  return [JSON.stringify(header), entry.value, entry.input].join('\n');
}

export function readEntry(runId: string, key: string, body: string): Entry {
  const [header = '', value, input] = body.split('\n');
  const fields = readRecord(headerSchema, header, `Entry ${key} of run ${quoted(runId)}`);
  return Object.assign(fields, { key, value: value || undefined, input: input || undefined });
}

/** False for what an undo, a judge or `reconcile` called. Their scopes are named by no call's key, and are not replayed. */
export const isOfBody = (path: string[]): boolean => path.every((key) => /^.{22}-\d+$/.test(key));

export interface Named {
  kind: CallKind | 'run';
  name: string;
}

/** How a call is named in an error message. */
export function labelOf({ kind, name }: Named): string {
  return `${kind} "${name}"`;
}
