import type { Codec } from '@evenkeel/checkpoint';
import { AgentError, PermanentError } from '@evenkeel/core';
import {
  decodeInput,
  type Ending,
  type Entry,
  forgetEndingFailure,
  labelOf,
  listedValue,
  type RollbackReport,
  Scope,
  type Session,
  toStepError,
} from '../journal.ts';
import { findEnd } from '../writes/attempt-end.ts';
import { settleWrite } from './editing.ts';
import { isPartOfUndo, isUndone, UNDO_SUFFIX } from './undone.ts';

export interface UndoCall {
  value: unknown;
  input: unknown;
  idempotencyKey: string;
  session: Session;
  /** The scope for the guarded calls of one attempt. Those that an earlier attempt finished are replayed. */
  enter(): Scope;
}

export interface Undoer {
  codec?: Codec;
  run(call: UndoCall): Promise<unknown>;
}

export type FindUndo = (call: Pick<Entry, 'key' | 'kind' | 'name' | 'write' | 'tool'>) => Undoer | undefined;

/**
 * Undoes a run's work, latest first, and closes it as rolled back. Each undo is saved as it ends, so after a crash
 * another call goes on from there. `ending` says how the run had ended.
 */
export async function rollBack(session: Session, ending: Ending, findUndo: FindUndo): Promise<RollbackReport> {
  const report: RollbackReport = { undone: [], failed: [], irreversible: [] };
  session.setStatus('rolling_back', ending);
  await session.save(true);
  await takeLateResults(session);

  for (const entry of [...session.entries.values()].reverse()) {
    const { name, key, agent } = entry;
    if (isPartOfUndo(entry) || (!entry.undo && entry.write?.state === 'done' && isUndone(session, entry))) continue;
    if (entry.undo === 'done') report.undone.push(name);
    else if (!entry.undo && entry.write?.state === 'done') report.irreversible.push(name);
    else if (entry.undo || entry.write) {
      const error = await undo(session, entry, findUndo(entry)).then(() => undefined, toStepError);
      if (error) report.failed.push({ name, error });
      else {
        session.put({ ...entry, undo: 'done', input: undefined });
        await session.save(true);
        report.undone.push(name);
      }
      session.emit({ type: 'undo.finished', agent, callId: key, component: name, error });
    }
  }
  await session.close('rolled_back', { ...ending, value: undefined, rollback: report });
  session.emit({ type: 'run.rolled_back', rollback: report });
  return report;
}

async function undo(session: Session, entry: Entry, undoer: Undoer | undefined): Promise<void> {
  const refuse = (why: string): PermanentError =>
    new PermanentError(`Cannot undo ${labelOf(entry)}: ${why}.`, { reason: 'blocked' });
  if (entry.write?.state === 'doubt') throw refuse('it is in doubt. Resolve it, then roll back again');
  if (!undoer)
    throw refuse(
      "this process does not have its undo function, or has several tools of that name. Pass it to runs.rollback as undo: { [name]: fn }, or pass the run's body if the step is not inside another",
    );
  const idempotencyKey = `${entry.write?.idempotencyKey ?? `${session.data.salt}-${entry.key}`}${UNDO_SUFFIX}`;
  const enter = (): Scope => {
    forgetEndingFailure(session, idempotencyKey, undefined);
    return new Scope(session, [idempotencyKey], idempotencyKey);
  };
  await undoer.run({
    value: listedValue(entry, undoer.codec),
    input: decodeInput(entry),
    idempotencyKey,
    session,
    enter,
  });
  // A guarded tool returns its failure, which an undo can easily leave unread.
  const last = [...session.entries.values()].findLast(({ path }) => path.at(-1) === idempotencyKey);
  if (last?.failure) throw new AgentError(last.failure.message, { reason: last.failure.reason });
}

/** A write that a stop cut off may have ended since. */
async function takeLateResults(session: Session): Promise<void> {
  for (const entry of [...session.entries.values()]) {
    const end = entry.write?.state === 'doubt' && (await findEnd(session.inbox, entry.write, 0, undefined));
    if (!end || end.effect === 'unknown') continue;
    settleWrite(session, entry, end.effect === 'done' ? { done: true, value: end.value } : { done: false });
  }
}
