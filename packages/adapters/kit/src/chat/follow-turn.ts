import { onAbort } from '@evenkeel/core';
import { LiveTurn, SAVE_EVERY_MS } from './live-turn.ts';
import { type ChatLines, type ChatNotice, lineFor } from './notices.ts';
import { type Ending, openApprovals, type TurnRecord, type TurnView } from './saved-turn.ts';

/** Proxies close a connection that has been silent for a minute or so. */
const KEEP_ALIVE_MS = 15_000;

/** After a `restarted` notice, the pieces give the reply from its start again. */
export type TurnEvent<Piece = unknown> = { piece: Piece } | { notice: ChatNotice };

export interface Following {
  /** Reads the turn from the store, and takes it over if its process has died. Undefined if it is gone. */
  reload(): Promise<TurnView | undefined>;
  lines: ChatLines | undefined;
  gone: AbortSignal;
  report(error: unknown): void;
}

/** The records that give the reply from its latest start. */
export const standing = (records: TurnRecord[]): TurnRecord[] =>
  records.slice(records.findLastIndex((record) => 'again' in record) + 1);

/** A turn's events in batches, from its start to its end. An empty batch says that it is still going. */
export async function* followTurn(first: TurnView, following: Following): AsyncGenerator<TurnEvent[]> {
  const { lines, gone } = following;
  let view: TurnView | undefined = first;
  let at: { life: string; count: number } | undefined;
  let quietSince = Date.now();

  while (!gone.aborted) {
    // It was regenerated or deleted.
    if (view?.attempt.id !== first.attempt.id) return yield [stopEvent({ reason: 'cancelled' }, undefined, lines)];
    const { life, records, ending }: TurnView = view;
    let fresh: TurnRecord[] = [];
    // The store shows the life before for a moment after the run is resumed.
    if (life && (life.id === at?.life || ending || !life.isOver || view instanceof LiveTurn)) {
      if (!at?.count) fresh = fromTheStart(records);
      else fresh = life.id === at.life ? records.slice(at.count) : [{ again: true }, ...fromTheStart(records)];
      at = { life: life.id, count: records.length };
    }
    const events = fresh.map((record) => toEvent(record, lines));
    if (ending) return yield ending.reason === 'completed' ? events : [...events, stopEvent(ending, life, lines)];
    if (events.length > 0 || Date.now() - quietSince >= KEEP_ALIVE_MS) {
      yield events;
      quietSince = Date.now();
    }

    if (view instanceof LiveTurn) {
      if (view.records.length === at?.count && !view.ending) await pause(KEEP_ALIVE_MS, gone, view);
      continue;
    }
    await pause(SAVE_EVERY_MS, gone);
    try {
      if (!gone.aborted) view = await following.reload();
    } catch (error) {
      following.report(error);
      return yield [stopEvent({ reason: 'failed' }, undefined, lines)];
    }
  }
}

/** What a reader that has nothing yet needs: no reply that was started again, and no wait that is over. */
function fromTheStart(all: TurnRecord[]): TurnRecord[] {
  const records = standing(all);
  const latest = records.findLast((record) => 'wait' in record);
  return records.filter((record) => !('wait' in record) || (record === latest && record.wait));
}

async function pause(ms: number, gone: AbortSignal, live?: LiveTurn): Promise<void> {
  if (gone.aborted) return;
  const { promise, resolve } = Promise.withResolvers<void>();
  const [timer, unwatch] = [setTimeout(resolve, ms), onAbort(gone, resolve)];
  if (live) live.onChange = resolve;
  await promise;
  clearTimeout(timer);
  unwatch();
}

function toEvent(record: TurnRecord, lines: ChatLines | undefined): TurnEvent {
  if ('piece' in record) return record;
  if ('again' in record) return { notice: { type: 'restarted', message: lineFor('restarted', lines) } };
  const why = record.wait;
  return { notice: why ? { type: 'waiting', why, message: lineFor(why, lines) } : { type: 'resumed', message: '' } };
}

function stopEvent(ending: Ending, life: TurnView['life'], lines: ChatLines | undefined): TurnEvent {
  const { reason } = ending;
  const approvals = openApprovals({ life, ending }).map((approval) => ({
    ...approval,
    message: lineFor(approval.isRepeat ? 'repeat' : 'approval', lines),
  }));
  const cause = reason as Exclude<typeof reason, 'completed'>;
  const message = lineFor(cause === 'failed' ? (life?.failure ?? 'fatal') : cause, lines);
  return { notice: { type: 'stopped', reason: cause, message, approvals } };
}
