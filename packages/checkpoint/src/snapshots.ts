import { checkOptions, checkValue, describeIssues, is, type Schema, validate } from '@evenkeel/core';
import * as z from 'zod';
import { CheckpointError } from './checkpoint-error.ts';
import { MAX_VALUE_BYTES, tooLarge } from './codec.ts';
import { fromReadable, toReadable } from './readable-json.ts';

export interface SnapshotOptions<State> {
  /** Checks a state before it is saved and after it is loaded. Default: no check. */
  schema?: Schema<State>;
  /** The version of your state's shape. Raise it when the shape changes. Default: 1. */
  version?: number;
  /** Brings a state saved under the earlier version `from` up to `version`. May be async. The schema checks its result. */
  migrate?: (state: unknown, from: number) => unknown;
}

/** Whole states of your own, each saved under an id. Calls for one id take effect in the order they were made. */
export interface Snapshots<State> {
  /** Replaces the snapshot with the state as it is at this call: whole or not at all, and durably. */
  save(id: string, state: State): Promise<void>;
  /** Resolves to undefined when there is none. A snapshot that cannot be read rejects, and is left as it is. */
  load(id: string): Promise<State | undefined>;
  /** Removes the snapshot, if there is one. */
  clear(id: string): Promise<void>;
}

/** Where the text of snapshots is kept. */
export interface SnapshotMedium {
  /** Names a snapshot in a message. */
  describe(id: string): string;
  read(id: string): Promise<string | undefined>;
  /** An undefined `text` removes it. */
  write(id: string, text: string | undefined): Promise<void>;
}

const FORMAT_VERSION = 1;
const formatSchema = z.object({ format: z.int().positive() });
const envelopeSchema = formatSchema.extend({
  version: z.int().nonnegative(),
  state: z.unknown().refine((state) => state !== undefined, 'missing'),
});
const anyString = is.check('a string', (value) => typeof value === 'string');

function unreadable(label: string, why: string, cause?: unknown): CheckpointError {
  const detail = cause instanceof Error ? ` (${cause.message})` : '';
  return new CheckpointError('corrupt', `Cannot load ${label}: ${why}${detail}.`, cause ? { cause } : undefined);
}

function unwrap(text: string, label: string, version: number): { state: unknown; from: number } {
  const newer = (what: string): CheckpointError =>
    new CheckpointError(
      'newer_format',
      `Cannot use ${label}: it was saved by a newer ${what}. It has not been changed.`,
    );
  try {
    const json: unknown = JSON.parse(text);
    const { format } = formatSchema.parse(json);
    if (format > FORMAT_VERSION) throw newer(`evenkeel, in format ${format}`);
    const { state, version: from } = envelopeSchema.parse(json);
    if (from > version) throw newer(`program, at version ${from}, and this one is at version ${version}`);
    return { state: fromReadable(state), from };
  } catch (error) {
    if (error instanceof CheckpointError) throw error;
    if (error instanceof z.ZodError) throw unreadable(label, `it is not a snapshot (${describeIssues(error.issues)})`);
    throw unreadable(label, 'it is corrupt', error);
  }
}

/** Runs the work given for one key in turn, so that a slow early save cannot land on top of a later one. */
function turns(): <Value>(key: string, work: () => Promise<Value>) => Promise<Value> {
  const last = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const turn = (last.get(key) ?? Promise.resolve()).then(work, work);
    const forget = (): boolean => last.get(key) === turn && last.delete(key);
    last.set(key, turn);
    turn.then(forget, forget);
    return turn;
  };
}

/** What snapshots in files and in a store share. `owner` is the public function, for messages. */
export function snapshotsOn<State>(
  owner: string,
  medium: SnapshotMedium,
  options: SnapshotOptions<State>,
): Snapshots<State> {
  checkOptions(owner, options, {
    schema: is.schema,
    version: is.check('a whole number, 0 or more', (value) => Number.isSafeInteger(value) && (value as number) >= 0),
    migrate: is.fn,
  });
  const { schema, version = 1, migrate } = options;
  const inTurn = turns();

  async function upToDate(state: unknown, from: number, label: string): Promise<unknown> {
    if (from === version) return state;
    if (!migrate) throw unreadable(label, `it is at version ${from}; pass migrate to bring it to version ${version}`);
    try {
      return await migrate(state, from);
    } catch (error) {
      throw unreadable(label, `migrate failed on version ${from}`, error);
    }
  }

  /** After a rollback, the older program must not wipe what the newer one saved. A corrupt snapshot may be replaced. */
  async function refuseIfNewer(id: string, label: string): Promise<void> {
    try {
      const text = await medium.read(id);
      if (text !== undefined) unwrap(text, label, version);
    } catch (error) {
      if (!(error instanceof CheckpointError) || error.code !== 'corrupt') throw error;
    }
  }

  return {
    async save(id: string, state: State): Promise<void> {
      checkValue('save', 'id', id, anyString);
      const label = medium.describe(id);
      const readable = toReadable(state, label);
      const text = `${JSON.stringify({ format: FORMAT_VERSION, id, version, state: readable }, null, 2)}\n`;
      if (Buffer.byteLength(text) > MAX_VALUE_BYTES) throw tooLarge(label);
      return inTurn(id, async () => {
        // The check is of what a load would see, so that a good snapshot is never replaced by one that cannot load.
        const checked = schema && (await validate(schema, fromReadable(readable)));
        if (checked && !checked.ok) {
          throw new CheckpointError('unstorable', `Cannot store ${label}: it fails the schema (${checked.problem}).`);
        }
        await refuseIfNewer(id, label);
        await medium.write(id, text);
      });
    },

    async load(id: string): Promise<State | undefined> {
      checkValue('load', 'id', id, anyString);
      const text = await inTurn(id, () => medium.read(id));
      if (text === undefined) return undefined;
      const label = medium.describe(id);
      const saved = unwrap(text, label, version);
      const state = await upToDate(saved.state, saved.from, label);
      if (!schema) return state as State;
      const checked = await validate(schema, state);
      if (!checked.ok) throw unreadable(label, `it fails the schema (${checked.problem})`);
      return checked.value;
    },

    async clear(id: string): Promise<void> {
      checkValue('clear', 'id', id, anyString);
      return inTurn(id, () => medium.write(id, undefined));
    },
  };
}
