import type { Capacity } from './server.ts';
import { type Message, savedNote, saveNotes, type Task, write } from './tasks.ts';

export interface Case extends Capacity {
  /** Every other task streams. */
  tasks: Task[];
  /** Default: one after another. */
  isAtOnce?: boolean;
  /** The server gets SIGKILL in the middle of its first stream, and is started again after this long. */
  downMs?: number;
  /** Each client's timeout, as a multiple of the time of one call alone. Default: the client's own. */
  timeoutInCalls?: number;
  /** Only the model can put the fault right, so a task may end in an error under `heal` too. */
  isUpToModel?: boolean;
}

const VERBS = ['paint', 'clean', 'check', 'move', 'sell', 'mend'];
const THINGS = ['boat', 'fence', 'window', 'table', 'piano', 'ladder', 'engine', 'bicycle'];
const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));
const note = (index: number): string => `${VERBS[index % VERBS.length]} the ${THINGS[index % THINGS.length]}`;
const short = (count: number): Task[] => times(count, (index) => saveNotes([note(index)]));
const earlier = (count: number, from: number): Message[] =>
  times(count, (index) => savedNote(note(from + index))).flat();
const RECEIPT = 'Saved. The note is now in your list, and you can read it again on any of your devices. ';
const wordy = (count: number): Message[] =>
  times(count, (index) => savedNote(note(20 + index), undefined, RECEIPT.repeat(3))).flat();

export const CASES: Record<string, Case> = {
  healthy: { contextTokens: 2048, slots: 1, tasks: short(6) },
  // A stored conversation is opened on a model with a smaller window.
  overflow: {
    contextTokens: 512,
    slots: 1,
    tasks: times(6, (index) => saveNotes([note(index)], { messages: [...wordy(3 + index), ...earlier(2, 7)] })),
  },
  // The window fills turn by turn, so its end may come in the middle of a reply.
  'window-fills': {
    contextTokens: 512,
    slots: 1,
    tasks: times(6, (index) => {
      const padding = savedNote('lock up', undefined, `Saved.${' Noted.'.repeat(3 * index)}`);
      return saveNotes([note(index), note(index + 1)], { messages: [...wordy(1), ...earlier(2, 11), ...padding] });
    }),
  },
  killed: { contextTokens: 2048, slots: 2, tasks: short(6), isAtOnce: true, downMs: 10_000 },
  'one-slot': { contextTokens: 2048, slots: 1, tasks: short(12), isAtOnce: true, timeoutInCalls: 2 },
  // Each conversation fits alone, but not beside the others.
  'shared-memory': {
    contextTokens: 768,
    slots: 4,
    tasks: times(6, (index) => saveNotes([note(index)], { messages: earlier(2, 7 + index) })),
    isAtOnce: true,
  },
  repetition: {
    isUpToModel: true,
    contextTokens: 2048,
    slots: 1,
    tasks: ['a song about the sea', 'a poem about rain', 'a chant for a football team', 'a lullaby'].map((what) =>
      write(`Write ${what}.`),
    ),
  },
  'cut-call': {
    isUpToModel: true,
    contextTokens: 2048,
    slots: 1,
    tasks: times(6, (index) => saveNotes([note(index).replace(' the ', ' the old red wooden ')], { max_tokens: 29 })),
  },
  // An earlier turn left a call that was cut off.
  'broken-history': {
    contextTokens: 2048,
    slots: 1,
    tasks: times(6, (index) =>
      saveNotes([note(index)], {
        messages: savedNote('lock up', index < 4 ? '{"text": "lock' : '', 'That is not valid JSON.'),
      }),
    ),
  },
};
