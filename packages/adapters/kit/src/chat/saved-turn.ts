// A turn is kept in the notes of its run, so it is written under the run's lease and deleted with the run.
import { CheckpointError, type Store } from '@evenkeel/checkpoint';
import { attempt, type ErrorReason, read, type StopReason, type Wait } from '@evenkeel/core';
import { type RunInfo, type TurnStore, toRunInfo } from '@evenkeel/runtime';
import type { ChatApproval } from './notices.ts';
import { type ChatKey, type TurnKey, threadOf } from './turn-ids.ts';

/** Covers a turn's notes, and the snapshot that names a chat's latest turn. */
export const TURN_FORMAT = 1;

export const ATTEMPT_NOTE = 'turn';
export const LIFE_NOTE = 'turn:life';
export const partNote = (index: number): string => `turn:part:${index}`;

/** One attempt at a turn. Regenerating, or editing the message, starts another. */
export interface Attempt<Input = unknown> extends TurnKey {
  format: number;
  id: string;
  input: Input;
  /** What the client has added since, each time that the reply had ended and was to go on. */
  followUps: unknown[];
  /** The run's counter when it began. A write that ended before that is an earlier attempt's. */
  since: number;
  regeneratedAt?: number;
}

/** One time that an attempt's body ran. Each gives the whole reply from its start, since saved calls replay. */
export interface Life {
  id: string;
  /** How many notes its records fill. */
  parts: number;
  approvals: Omit<ChatApproval, 'message'>[];
  /** Its body has settled. */
  isOver?: true;
  /** Why its body threw. */
  failure?: ErrorReason;
}

/** `again`: the records that follow give the reply from its start. */
export type TurnRecord = { piece: unknown } | { wait: Wait['why'] | null } | { again: true };

export type Ending = { reason: 'completed' | 'failed' | StopReason; waitingFor?: string[] };

/** A turn as a reader finds it, in memory or in the store. */
export interface TurnView {
  attempt: Attempt;
  life: Life | undefined;
  records: TurnRecord[];
  ending: Ending | undefined;
}

export interface SavedTurn extends Omit<TurnView, 'attempt'> {
  /** Undefined until the run's body has begun. */
  attempt: Attempt | undefined;
  run: RunInfo;
}

export function endingOf({ status, reason = 'cancelled', waitingFor }: RunInfo): Ending | undefined {
  if (status === 'running' || status === 'crashed' || status === 'closed') return undefined;
  if (status === 'completed') return { reason: status };
  return status === 'stopped' || status === 'rolled_back' ? { reason, waitingFor } : { reason: 'failed' };
}

/** The calls that a turn is waiting for the chat's user to decide. */
export const openApprovals = (turn: Partial<Pick<TurnView, 'life' | 'ending'>> | undefined): Life['approvals'] =>
  turn?.life?.approvals.filter(({ id }) => turn.ending?.waitingFor?.includes(id)) ?? [];

function checkFormat<Saved>(saved: unknown, what: string): Saved {
  const format = read(saved, 'format');
  if (format === TURN_FORMAT) return saved as Saved;
  if (typeof format !== 'number') throw new CheckpointError('corrupt', `${what} is damaged, and was left as it is.`);
  throw new CheckpointError(
    'newer_format',
    `${what} was saved in format ${format}, and this evenkeel reads up to ${TURN_FORMAT}. Upgrade to open it.`,
  );
}

export const toAttempt = (note: unknown, runId: string): Attempt | undefined =>
  note === undefined ? undefined : checkFormat(note, `The turn in run ${JSON.stringify(runId)}`);

/** What a life has added since `known`. The whole journal holds the conversation too, which can take megabytes. */
async function catchUp(turns: TurnStore, run: RunInfo, known: SavedTurn): Promise<SavedTurn | undefined> {
  if (known.run.updatedAt === run.updatedAt) return known;
  const readLife = () => turns.note(run.id, LIFE_NOTE) as Promise<Life | undefined>;
  const life = await readLife();
  if (!life || life.id !== known.life?.id) return undefined;
  const records = [...known.records];
  for (let index = known.life.parts; index < life.parts; index++)
    for (const record of ((await turns.note(run.id, partNote(index))) ?? []) as TurnRecord[]) records.push(record);
  // The next life writes over the same notes.
  return (await readLife())?.id === life.id ? { ...known, run, life, records } : undefined;
}

/** With `known`, only what is new is read of a run that is still running. */
export async function loadTurn(turns: TurnStore, runId: string, known?: SavedTurn): Promise<SavedTurn | undefined> {
  // The run is read first, so that the records of one that has ended are all there.
  const stored = await turns.store.getRun(runId);
  if (!stored) return undefined;
  const run = toRunInfo(stored);
  const caughtUp = run.status === 'running' && known?.run.status === 'running' && (await catchUp(turns, run, known));
  if (caughtUp) return caughtUp;
  const notes = await turns.notes(runId);
  const life = (notes.get(LIFE_NOTE) ?? undefined) as Life | undefined;
  const parts = Array.from({ length: life?.parts ?? 0 }, (_, index) => notes.get(partNote(index)) as TurnRecord[]);
  const ending = endingOf(run);
  // Between the two reads the run may have been taken up again.
  if (ending && (await turns.store.getRun(runId))?.data !== stored.data) return loadTurn(turns, runId);
  return { run, attempt: toAttempt(notes.get(ATTEMPT_NOTE), runId), life, records: parts.flat(), ending };
}

const latestId = (chat: ChatKey): string => `evenkeel:latest:${threadOf(chat)}`;

export async function latestTurn(store: Store, { user, chat }: ChatKey): Promise<TurnKey | undefined> {
  const text = await store.getSnapshot(latestId({ user, chat }));
  if (text === undefined) return undefined;
  const saved = attempt(() => JSON.parse(text));
  return { user, chat, message: checkFormat<TurnKey>(saved, `The chat ${JSON.stringify(chat)}`).message };
}

export const setLatestTurn = (store: Store, turn: TurnKey): Promise<void> =>
  store.putSnapshot(latestId(turn), JSON.stringify({ format: TURN_FORMAT, message: turn.message }));
