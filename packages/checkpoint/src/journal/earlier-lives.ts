import * as z from 'zod';
import type { StoredRun } from '../store.ts';
import { endingSchema } from './run-data.ts';
import type { Session } from './session.ts';

const LIVES_NOTE = 'lives';
/** A run that is resumed again and again must not save an ever longer note. */
const MAX_LIVES = 50;

const lifeSchema = endingSchema.omit({ value: true, answerSchemas: true }).extend({
  /** As it was stored, or `crashed`. */
  status: z.string(),
  /** The run's last change. */
  endedAt: z.number(),
  /** When the next life began. Absent until it has. */
  resumedAt: z.number().optional(),
  /** Calls that ended before this tick belong to this life, or to an earlier one. */
  ticks: z.int(),
});
const noteSchema = z.object({ version: z.literal(1), dropped: z.int(), lives: z.array(lifeSchema) });

/** How each of a run's earlier lives ended, oldest first, after `dropped` that are no longer kept. */
export type EarlierLives = z.infer<typeof noteSchema>;

/** The note only informs, so one that cannot be read must not keep a run from being resumed or shown. */
export function readEarlierLives(getNote: (name: string) => unknown): EarlierLives {
  return noteSchema.safeParse(getNote(LIVES_NOTE)).data ?? { version: 1, dropped: 0, lives: [] };
}

/** Keeps how the run's last life ended, before a resume or a person's action overwrites that. */
export function noteEndOfLife(session: Session, run: StoredRun): EarlierLives {
  const note = readEarlierLives((name) => session.getNote(name));
  const isNoted = note.lives.length > 0 && note.lives.at(-1)?.resumedAt === undefined;
  // A closed run is waiting for its next life, or for its first.
  if (isNoted || run.status === 'closed') return note;
  const { value: _value, answerSchemas: _schemas, ...ending } = session.data.ending;
  // A crash saves no ending: the usage that is there is that of the life before.
  const how = ['running', 'rolling_back'].includes(run.status)
    ? { status: 'crashed' }
    : { status: run.status, ...ending };
  note.lives.push({ ...how, endedAt: run.updatedAt, ticks: session.tick() });
  note.dropped += note.lives.splice(0, note.lives.length - MAX_LIVES).length;
  session.setNote(LIVES_NOTE, note);
  return note;
}

/** Notes that a run is being resumed, and returns the number of its new life. */
export function noteNewLife(session: Session, run: StoredRun): number {
  const note = noteEndOfLife(session, run);
  const last = note.lives.at(-1);
  if (last) {
    last.resumedAt = session.options.clock.now();
    session.setNote(LIVES_NOTE, note);
  }
  return note.dropped + note.lives.length + 1;
}
