import { checkOptions, emit, is, systemClock } from '@evenkeel/core';
import { classify, type Listener, toLogRecord } from '@evenkeel/errors';
import type { RunInfo, StoredRuns } from '@evenkeel/runtime';
import type { Database } from '../database.ts';
import { isDuration, within } from '../options.ts';
import { databases, type PostgresStore } from '../postgres-store.ts';
import type { FleetContext } from './context.ts';
import { type DeadLetterOptions, listDeadLetters } from './dead-letters.ts';
import type { FleetEvent } from './events.ts';
import { Queue } from './queue.ts';
import { retryRun, type Submission, submitRun } from './submit.ts';
import { type RunHandler, startWork, type WorkOptions } from './work.ts';

export interface FleetOptions {
  /** What `createKeel({ store })` returned. */
  keel: { readonly runs: StoredRuns };
  /** The store that the keel was made with. */
  store: PostgresStore;
  /** How often a handler that throws is called before its run is set aside. It counts the first call. Default: 3. */
  maxAttempts?: number;
  /** The wait before the second attempt, rounded up to whole seconds. It doubles, with jitter. Default: 5,000. */
  retryDelayMs?: number;
  /**
   * How long `close` waits for the runs in hand. Closing the store then frees the rest for other workers. Default:
   * 30,000.
   */
  graceMs?: number;
  /** Gets the `fleet.*` events. */
  onEvent?: Listener<FleetEvent> | readonly Listener<FleetEvent>[];
}

export interface Fleet {
  /** Saves a run for any worker to take. `created` is false if its id was known. */
  submit(submission?: Submission): Promise<{ id: string; created: boolean }>;
  /** Makes this process a worker until `close`, and resolves once it has started. */
  work(handler: RunHandler, options?: WorkOptions): Promise<void>;
  /** The runs that will not go on without a person, newest first. */
  deadLetters(options?: DeadLetterOptions): Promise<RunInfo[]>;
  /** Queues a run that has stopped, failed or been set aside. It resumes where it was, with fresh attempts. */
  retry(id: string): Promise<void>;
  /** Takes no more runs, and waits up to `graceMs` for those in hand. Close the store after it. */
  close(): Promise<void>;
}

const FLEET_OPTIONS = {
  keel: is.required(
    is.check('what createKeel() returns', (keel) => is.fn.accepts((keel as FleetOptions['keel'])?.runs?.recover)),
  ),
  store: is.required(is.check('what postgresStore() returns', (store) => databases.has(store as PostgresStore))),
  maxAttempts: within(1, 1_000),
  retryDelayMs: within(0, 3_600_000),
  graceMs: isDuration,
  onEvent: is.check('a function, or a list of them', (given) => [given].flat().every(is.fn.accepts)),
};

/**
 * Joins the fleet that works the runs in a store. Every process with the same database and schema is in one fleet.
 *
 * @example
 * const fleet = await openFleet({ keel, store });
 * await fleet.work(({ id }) => keel.run({ id }, body));
 * await fleet.submit({ id: 'ticket-42', input: { question } });
 */
export async function openFleet(options: FleetOptions): Promise<Fleet> {
  checkOptions('openFleet', options, FLEET_OPTIONS);
  const { keel, store, maxAttempts = 3, retryDelayMs = 5_000, graceMs = 30_000 } = options;
  const db = databases.get(store) as Database;
  const listeners = [options.onEvent ?? []].flat();
  const toAll: FleetContext['emit'] = (event) => {
    for (const listener of listeners) emit(listener, systemClock, event);
  };
  const report = (error: unknown): void => toAll({ type: 'fleet.error', error: toLogRecord(classify(error)) });
  const queue = new Queue(db, { maxAttempts, retryDelayMs }, report);
  const fleet: FleetContext = { runs: keel.runs, store, queue, emit: toAll, report };
  const closing = new AbortController();

  await db.ready();
  await queue.start();
  return {
    submit: (submission = {}) => submitRun(fleet, submission),
    work: (handler, workOptions = {}) => startWork(fleet, handler, workOptions, closing.signal),
    deadLetters: (filter = {}) => listDeadLetters(fleet, filter),
    retry: (id) => retryRun(fleet, id),
    close(): Promise<void> {
      closing.abort();
      return queue.stop(graceMs);
    },
  };
}
