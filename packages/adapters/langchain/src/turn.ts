// What a run saves of one turn of a thread, and how a resume lines that up with the thread's checkpoints.
import { Command, type StateSnapshot } from '@langchain/langgraph';
import type { FrameworkProgress } from 'evenkeel/adapter';
import { idOf, isWithin, rootCheckpointOf, stepOf, type TaskPlace, type Thread } from './thread.ts';

export interface Place extends TaskPlace {
  /** How many times the turn had paused. */
  pauses: number;
}

export interface Pause {
  /** The checkpoint whose tasks were interrupted. */
  at: string;
  /** Each interrupt's id, and the name of the wait for its answer. */
  questions: { id: string; name: string }[];
  /** The graph has been invoked with the answers. */
  isDelivered?: boolean;
}

/** A stored format. Checkpoints are given by their ids. */
export interface Turn {
  version: 1;
  /** The checkpoint that the input is added to. */
  start: string;
  /** The thread's latest checkpoint when the turn began, and when the graph last came to rest. */
  before: string;
  latest: string;
  pauses: Pause[];
  /** Where a stop has cut a call since the turn last resumed. */
  cuts: Place[];
  /** The input was a `Command`, and LangGraph has taken it without making a checkpoint. */
  isInputTaken?: boolean;
  /** A later turn was added to the thread while this one was stopped. */
  isOvertaken?: boolean;
  /** The turn is over, and `invoke` gave this. */
  end?: { result: unknown };
}

export type Progress = FrameworkProgress<Place, Turn>;

/** A turn that runs from its start. The journal replays whatever an earlier attempt at it has saved. */
export async function newTurn(thread: Thread, progress: Progress, start: string): Promise<Turn> {
  await progress.skip(() => false);
  const before = await thread.latestId();
  // Where the checkpointer was lost with its process, the thread holds only what this run has replayed into it.
  const from = start === before || (await thread.has(start)) ? start : before;
  return { version: 1, start: from, before, latest: before, pauses: [], cuts: [] };
}

export const hasBegun = ({ before, latest, pauses, isInputTaken = false }: Turn): boolean =>
  latest !== before || pauses.length > 0 || isInputTaken;

/** The ids of the interrupts that the turn has paused for. */
export const askedIn = ({ pauses }: Turn): Set<string> =>
  new Set(pauses.flatMap(({ questions }) => questions.map(({ id }) => id)));

/** `line` leads from where the turn was last seen to the thread's latest checkpoint. */
function isOvertaken(turn: Turn, [first, ...added]: StateSnapshot[]): boolean {
  return added.some((state, index) => {
    // With `durability: 'exit'` a whole invocation leaves one checkpoint, and the turn would have noted its own.
    if (stepOf(state) > stepOf(added[index - 1] ?? (first as StateSnapshot)) + 1) return true;
    return state.metadata?.source === 'input' && (index > 0 || hasBegun(turn));
  });
}

/** Brings the thread to where a saved turn can go on from its latest checkpoint, or else gives one that begins again. */
export async function pickUp(thread: Thread, progress: Progress, turn: Turn): Promise<Turn> {
  const again = (): Promise<Turn> => newTurn(thread, progress, turn.start);
  if (!(await thread.has(turn.latest))) return again();
  if (turn.end) return turn;
  const line = await thread.lineSince(turn.latest);
  if (turn.isOvertaken || isOvertaken(turn, line)) return { ...(await again()), isOvertaken: true };
  if (hasBegun(turn) && idOf(line[0] as StateSnapshot) !== turn.latest) return again();

  // A task that has made a message of the stop must run again, and so must all that came after it.
  const { isFinished } = thread.standing();
  const spoiled: Place[] = [];
  for (const cut of turn.cuts) if (await isFinished(cut)) spoiled.push(cut);
  const [back] = spoiled.map(rootCheckpointOf).toSorted();
  if (back === undefined) return { ...turn, latest: await thread.latestId(), cuts: [] };
  if (!back || !(await thread.has(back))) return again();

  const kept = (await thread.finishedAt(back)).filter((id) => !spoiled.some((place) => isWithin(place, id)));
  await progress.skip((place) => rootCheckpointOf(place) < back || kept.some((id) => isWithin(place, id)));
  const latest = await thread.returnTo(back, kept);
  // Its interrupts come again, and the journal has their answers.
  return { ...turn, latest, pauses: turn.pauses.filter(({ at }) => at < back), cuts: [] };
}

/** The id of no interrupt. */
const NOBODY = '0'.repeat(32);

/** The input that goes on from the latest checkpoint. */
export async function resumption(thread: Thread, turn: Turn, answers: unknown[]): Promise<unknown> {
  const resume = await stillToAnswer(thread, turn, answers);
  if (resume !== undefined) return new Command({ resume });
  // LangGraph takes null for this, but `invoke` is promised its input or a `Command`. Only a strict server refuses the latter.
  return thread.given.configurable?.__pregel_strict_resume ? null : new Command({ resume: { [NOBODY]: null } });
}

/** The answers that the thread still lacks, as a resume value. */
async function stillToAnswer(thread: Thread, turn: Turn, answers: unknown[]): Promise<unknown> {
  const pause = turn.pauses.at(-1);
  if (!pause) return undefined;
  const [paused, ...added] = await thread.lineSince(pause.at);
  const latest = added.at(-1);
  if (latest) {
    // An edit of the state gives the tasks new ids. As without evenkeel, an answer with no id goes to the first that asks.
    const isEdited = added.every(({ metadata }) => metadata?.source === 'update');
    // An edit may also stand in for the node that asked, and its answer must not approve what the next one asks.
    const stillAsks = latest.next.some((node) => pause.questions[0]?.name.startsWith(`${node}:`));
    return isEdited && stillAsks && answers.length === 1 ? (answers[0] ?? undefined) : undefined;
  }
  // A task that failed has kept its answer, and would take a second copy as the answer to its next interrupt.
  const open = await thread.questionsIn(paused as StateSnapshot);
  const ids = new Set(open.flatMap(({ id, error }) => (error && pause.isDelivered ? [] : id)));
  const resume = pause.questions.flatMap(({ id }, index) => (ids.has(id) ? [[id, answers[index]]] : []));
  if (resume.length === 0) return undefined;
  // So would one inside it. An answer that is withheld for nothing is only asked for again.
  const mayBeTaken = pause.isDelivered && (await thread.hasMovedWithin(paused as StateSnapshot, askedIn(turn)));
  return mayBeTaken ? undefined : Object.fromEntries(resume);
}
