import { CheckpointError, type Codec } from '@evenkeel/checkpoint';
import {
  DIVERGED_NOTE,
  type Entry,
  encodeResult,
  isFinishedWork,
  newSalt,
  runLabel,
  type Session,
} from '../journal.ts';
import { isPartOfUndo, isUndone } from './undone.ts';

/** A person's word on a write in doubt. `value` is what the tool would have returned. */
export type Resolution = { done: true; value?: unknown } | { done: false };

export type CodecOf = (tool: string) => Codec | undefined;

export interface RestartOptions {
  /** The name or `callId` of the first step to run again. Default: the run's first. */
  from?: string;
  /** Also forget the finished writes from there on, so that they happen again. Default: false, and they replay. */
  repeatWrites?: boolean;
}

/** Follows the label of a run that another run's write has stopped. */
export const settleThere = (heldUpBy: string): string =>
  `was stopped by a write in doubt in run ${JSON.stringify(heldUpBy)} of its thread, which has to be settled there`;

/** The one entry that `call` names, by its id or its name. */
function pick(session: Session, candidates: Entry[], call: string, what: string): Entry[] {
  const matches = candidates.filter(({ key, name }) => key === call || name === call);
  if (matches.length > 0) return matches;
  const known = [...new Set(candidates.map(({ name }) => name))].slice(0, 20).join(', ') || 'none';
  throw new CheckpointError(
    'not_found',
    `${runLabel(session.id)} has no ${what} ${JSON.stringify(call)}. It has: ${known}.`,
  );
}

/** Records what became of a write in doubt. */
export function settleWrite(
  session: Session,
  entry: Entry,
  end: { done: false } | { done: true; value?: string },
): void {
  const write = end.done && entry.write ? { ...entry.write, state: 'done' as const, attempt: undefined } : undefined;
  const input = write && entry.undo ? entry.input : undefined;
  // A doubt that the model was told of stays in its conversation, so only the record of the write changes.
  if (entry.state !== 'started')
    session.put({
      ...entry,
      write,
      input,
      value: end.done ? end.value : undefined,
      final: true,
      undo: write && entry.undo,
    });
  else if (end.done)
    session.put({ ...entry, write, input, state: 'returned', value: end.value, ended: session.tick() });
  else session.earlierWrites.clear(entry.key);
}

/** `heldUpBy` is the earlier run of its thread whose write stopped this run. */
export function resolveWrite(
  session: Session,
  call: string,
  resolution: Resolution,
  codecOf: CodecOf,
  heldUpBy?: string,
): void {
  const doubts = [...session.entries.values()].filter(({ write }) => write?.state === 'doubt');
  if (doubts.length === 0 && heldUpBy !== undefined)
    throw new CheckpointError('not_found', `${runLabel(session.id)} ${settleThere(heldUpBy)}.`);
  const [entry, ...others] = pick(session, doubts, call, 'write in doubt called') as [Entry, ...Entry[]];
  if (others.length > 0) {
    const ids = [entry, ...others].map(({ key }) => key).join(', ');
    throw new CheckpointError('wrong_state', `Several calls of ${call} are in doubt. Name one by its callId: ${ids}.`);
  }
  settleWrite(
    session,
    entry,
    resolution.done ? { done: true, value: encodeResult(entry, resolution.value, codecOf(entry.name)) } : resolution,
  );
}

/** Forgets a step, what it enclosed, and all that ended after it. */
export function forgetFrom(session: Session, options: RestartOptions): void {
  const entries = [...session.entries.values()];
  const [from] = options.from === undefined ? [] : pick(session, entries.filter(isFinishedWork), options.from, 'step');
  // What was undone has to run again, and so does all that was built on it.
  const firstUndone = entries.find(({ undo }) => undo === 'done');
  const cutAt = Math.min(from?.ended ?? 0, firstUndone?.ended ?? Infinity);

  const forgotten = entries.filter((entry) => {
    if (isPartOfUndo(entry) || isUndone(session, entry)) return true;
    if (entry.ended < cutAt && !(from && (entry === from || entry.path.includes(from.key)))) return false;
    return !entry.write || entry === from || options.repeatWrites;
  });
  const doubt = forgotten.find(({ write }) => write?.state === 'doubt');
  if (doubt) {
    throw new CheckpointError(
      'wrong_state',
      `${runLabel(session.id)} has a call of ${doubt.name} in doubt. Resolve it first.`,
    );
  }
  for (const { key } of forgotten) session.earlierWrites.clear(key);
  session.setNote(DIVERGED_NOTE, undefined);
  session.data.salt = newSalt();
}
