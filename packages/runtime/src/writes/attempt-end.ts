import { setTimeout as delay } from 'node:timers/promises';
import { sleep, systemClock } from '@evenkeel/core';
import { processState } from '@evenkeel/core/process';
import * as z from 'zod';
import {
  type CallSpec,
  decodeResult,
  encodeResult,
  endOfAttempt,
  type Inbox,
  postMessage,
  readRecord,
  type Session,
  toStepError,
  type WriteRecord,
} from '../journal.ts';
import { HAPPENED, unusable, type WriteEvent, type WriteState } from './write-state.ts';

/** How an attempt at a write ended. `value` is encoded; `unusable` says why there is none. */
export type AttemptEnd = { effect: 'done'; value?: string; unusable?: string } | { effect: 'none' | 'unknown' };

const attemptEndSchema: z.ZodType<AttemptEnd> = z.union([
  z.object({ effect: z.literal('done'), value: z.string().optional(), unusable: z.string().optional() }),
  z.object({ effect: z.enum(['none', 'unknown']) }),
]);

export function toAttemptEnd(state: WriteState, spec: CallSpec): AttemptEnd {
  if (state.is === 'unusable') return { effect: 'done', unusable: state.error.message };
  if (state.is !== 'done') return { effect: HAPPENED[state.is] === 'no' ? 'none' : 'unknown' };
  try {
    return { effect: 'done', value: encodeResult(spec, state.value, spec.codec) };
  } catch (error) {
    return { effect: 'done', unusable: toStepError(error).message };
  }
}

export function toWriteEvent(end: AttemptEnd | undefined, spec: CallSpec): WriteEvent {
  if (end?.effect !== 'done') return { type: end?.effect === 'none' ? 'ruled_out' : 'lost' };
  if (end.unusable) return { type: 'returned_unusable', error: unusable(end.unusable) };
  return { type: 'returned', value: decodeResult(spec, end.value, spec.codec) };
}

const POLL_MS = 25;
const REPOST_MS = 1_000;
const MAX_POSTS = 600;

/** Ends that the store has not been told of yet, by attempt id. A resume in this process finds them here. */
const unposted = new Map<string, AttemptEnd>();

/** Tells a run how an attempt ended after it had stopped waiting. That needs no lease, so a replaced holder can do it. */
export async function postEnd(session: Session, attemptId: string, end: AttemptEnd): Promise<void> {
  unposted.set(attemptId, end);
  for (let posts = 0; posts < MAX_POSTS; posts++) {
    try {
      await postMessage(session.store, session.id, endOfAttempt(attemptId), JSON.stringify(end));
      break;
    } catch {
      // The store is down. Until it is back the write stays in doubt, which is safe.
      await delay(REPOST_MS, undefined, { ref: false });
    }
  }
  unposted.delete(attemptId);
}

/** How the attempt behind a saved intent ended. Undefined if, after `waitMs`, it may still be running. */
export async function findEnd(
  inbox: Inbox,
  { attempt }: WriteRecord,
  waitMs: number,
  signal: AbortSignal | undefined,
): Promise<AttemptEnd | undefined> {
  if (!attempt) return { effect: 'unknown' };
  for (const deadline = performance.now() + waitMs; ; await sleep(POLL_MS, systemClock, signal)) {
    // Asked first, since a process can post its news and then exit.
    const state = processState(attempt.process, attempt.at);
    const local = unposted.get(attempt.id);
    if (local) return local;
    await inbox.read();
    const posted = inbox.peek(endOfAttempt(attempt.id));
    if (posted) return readRecord(attemptEndSchema, posted.body, `The end of attempt ${attempt.id}`);
    // A process on another host cannot be seen. It counts as dead if it lost its lease without a word.
    if (state === 'dead' || (state === 'unknown' && !attempt.outlived)) return { effect: 'unknown' };
    if (performance.now() >= deadline) return undefined;
  }
}
