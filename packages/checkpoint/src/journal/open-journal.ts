import { type Check, type Clock, checkOptions, checkValue, is, systemClock } from '@evenkeel/core';
import type { Store } from '../store.ts';
import { JournalCall } from './call.ts';
import { openSession, resumeSession } from './open-session.ts';
import { runCall } from './run-call.ts';
import type { Codec } from './saved-value.ts';
import { Scope } from './scope.ts';
import { listSteps, type Step } from './steps.ts';

export interface StepOptions<Value = unknown> {
  /** Identifies this step on a resume. Without it, steps of the same name are matched in the order of their calls. */
  key?: string;
  /** Converts a value that cannot be stored, such as a class instance, to plain data and back. */
  codec?: Codec<Value>;
  /**
   * Return true to replay this error on a resume, or false to run the step again. Default: false in a journal, true in
   * a run.
   */
  saveFailure?: (error: unknown) => boolean;
}

/** Anything that can save a step: a journal, the inside of a step, or the umbrella's `run`. */
export interface Steps {
  /**
   * Runs `fn` and saves its value, or resolves to the value that was saved before. A step that throws, or is cut off by
   * a crash, runs again on a resume. `inner` makes steps inside this one.
   */
  step<Value>(name: string, fn: (inner: Steps) => Value | Promise<Value>, options?: StepOptions<Value>): Promise<Value>;
}

export interface Journal extends Steps {
  readonly id: string;
  /** False the first time that this id is opened. */
  readonly resumed: boolean;
  /** The work that has finished, in the order in which it did. */
  steps(): Step[];
  /** Frees the lease, and keeps the steps for the next time that this id is opened. */
  close(): Promise<void>;
  /** Deletes the steps and closes, so that this id starts afresh. */
  clear(): Promise<void>;
}

export interface JournalOptions {
  /** What the task was asked to do. The same id with a different input is refused. */
  input?: unknown;
  /** The source of time. Pass `fakeClock()` in tests. Default: the system's. */
  clock?: Clock;
}

export const isStore: Check = is.having('a store, such as sqliteStore(path)', 'acquire', 'write', 'getEntries');
export const STEP_OPTIONS: Record<keyof StepOptions, Check> = {
  key: is.text,
  saveFailure: is.fn,
  codec: is.having('an object with encode() and decode()', 'encode', 'decode'),
};

function stepsIn(scope: Scope): Steps {
  return {
    async step<Value>(
      name: string,
      fn: (inner: Steps) => Value | Promise<Value>,
      options: StepOptions<Value> = {},
    ): Promise<Value> {
      checkValue('step', 'name', name, is.text);
      checkValue('step', 'fn', fn, is.fn);
      checkOptions('step', options, STEP_OPTIONS);
      const { key, codec, saveFailure = (): boolean => false } = options;
      const call = new JournalCall(scope, { kind: 'step', name, key, codec });
      const work = async (): Promise<{ value: Value }> => {
        // Work that could not be saved must not start.
        if (scope.session.broken) await scope.session.save(false);
        return { value: await fn(stepsIn(call.enter())) };
      };
      return (await runCall(call, work, { savesFailure: saveFailure, isOwnFailure: () => true })).value as Value;
    },
  };
}

/**
 * Opens the journal of one task and takes its lease. Steps that finished under this id before are not run again.
 *
 * @example
 * const journal = await openJournal(sqliteStore('runs.db'), 'report-7');
 * const page = await journal.step('fetch', fetchPage);
 * await journal.close();
 */
export async function openJournal(store: Store, id: string, options: JournalOptions = {}): Promise<Journal> {
  checkValue('openJournal', 'store', store, isStore);
  checkValue('openJournal', 'id', id, is.string);
  checkOptions('openJournal', options, { input: is.anything, clock: is.clock });
  const opened = await openSession(store, id, { clock: options.clock ?? systemClock }, { input: options.input });
  const { session, created } = opened;
  if (!created) await resumeSession(opened);
  let closing: Promise<void> | undefined;
  return {
    ...stepsIn(new Scope(session)),
    id,
    resumed: !created,
    steps: (): Step[] => listSteps(session.entries.values()),
    close: (): Promise<void> => (closing ??= session.close('closed', {})),
    clear: (): Promise<void> => (closing = session.delete()),
  };
}
