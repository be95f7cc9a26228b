import type { Clock } from '@evenkeel/core';
import { CheckpointError } from '../checkpoint-error.ts';
import type { Change, Lease, RunFields, Store, StoredEntry } from '../store.ts';

/** Also the longest that an idle run takes to notice a cancel from another process. */
const MAX_HEARTBEAT_MS = 2_000;

/** Changes that go to the store as one. An undefined body removes its key. */
export interface Batch {
  bodies: { key: string; body: string | undefined }[];
  run: RunFields | undefined;
  release: boolean;
  durable: boolean;
  /** False for a heartbeat, which may fail without harm. */
  matters: boolean;
}

const HEARTBEAT: Batch = { bodies: [], run: undefined, release: false, durable: false, matters: false };

export const lastOfEachKey = (bodies: Batch['bodies']): Batch['bodies'] =>
  bodies.length < 2 ? bodies : [...new Map(bodies.map((one) => [one.key, one])).values()];

/** One batch with the effect of all, in their order. */
function combine(batches: Batch[]): Batch {
  return {
    bodies: lastOfEachKey(batches.flatMap(({ bodies }) => bodies)),
    run: batches.findLast(({ run }) => run)?.run,
    release: batches.some(({ release }) => release),
    durable: batches.some(({ durable }) => durable),
    matters: batches.some(({ matters }) => matters),
  };
}

export interface LeaseWatcher {
  /** Gets the inbox version after each write. */
  onWritten(inboxVersion: number): void;
  /** Nothing more can be saved. */
  onBroken(error: unknown): void;
}

/** Leases that could not be released because the store was down, so that this process need not wait them out. */
const abandoned = new WeakMap<Store, Map<string, Lease>>();

export async function releaseAbandoned(store: Store, runId: string): Promise<void> {
  const lease = abandoned.get(store)?.get(runId);
  if (!lease) return;
  if (await tryRelease(store, lease)) abandoned.get(store)?.delete(runId);
}

const isLeaseLost = (error: unknown): boolean => error instanceof CheckpointError && error.code === 'lease_lost';

function tryRelease(store: Store, lease: Lease): Promise<boolean> {
  return store.write(lease, { release: true }).then(() => true, isLeaseLost);
}

/** Keeps a lease alive, and sends changes to the store in order. Those that come during a write share the next one. */
export class HeldLease {
  readonly #store: Store;
  readonly #lease: Lease;
  readonly #clock: Clock;
  readonly #watcher: LeaseWatcher;
  readonly #heartbeat: NodeJS.Timeout;
  #waiting: { batches: Batch[]; written: PromiseWithResolvers<void> } | undefined;
  #writing = false;
  #released = false;
  #broken: { error: unknown } | undefined;

  constructor(store: Store, lease: Lease, clock: Clock, watcher: LeaseWatcher) {
    this.#store = store;
    this.#lease = lease;
    this.#clock = clock;
    this.#watcher = watcher;
    // A lease runs out in real time, whatever clock the run has.
    const beat = (): void => void this.write(HEARTBEAT).catch(() => {});
    this.#heartbeat = setInterval(beat, Math.min(store.leaseMs / 3, MAX_HEARTBEAT_MS)).unref();
  }

  get broken(): boolean {
    return this.#broken !== undefined || this.#released;
  }

  write(batch: Batch): Promise<void> {
    if (!this.#writing) return this.#send(batch);
    this.#waiting ??= { batches: [], written: Promise.withResolvers() };
    this.#waiting.batches.push(batch);
    return this.#waiting.written.promise;
  }

  /** Lets go without saving anything more. Never rejects. */
  async abandon(): Promise<void> {
    if (this.#released) return;
    this.#markReleased();
    if (await tryRelease(this.#store, this.#lease)) return;
    abandoned.set(this.#store, (abandoned.get(this.#store) ?? new Map()).set(this.#lease.runId, this.#lease));
  }

  async deleteRun(): Promise<void> {
    await this.#store.deleteRun(this.#lease);
    this.#markReleased();
  }

  #markReleased(): void {
    this.#released = true;
    clearInterval(this.#heartbeat);
  }

  async #send(batch: Batch): Promise<void> {
    this.#writing = true;
    try {
      const { inboxVersion } = await this.#store.write(this.#lease, this.#toChange(batch));
      if (batch.release) this.#markReleased();
      else this.#watcher.onWritten(inboxVersion);
    } catch (error) {
      if (!this.#broken && !this.#released && (batch.matters || isLeaseLost(error))) {
        this.#broken = { error };
        this.#watcher.onBroken(error);
      }
      throw error;
    } finally {
      const waiting = this.#waiting;
      this.#waiting = undefined;
      this.#writing = false;
      waiting?.written.resolve(this.#send(combine(waiting.batches)));
    }
  }

  #toChange({ bodies, run, release, durable, matters }: Batch): Change {
    // After one lost change, a later one would leave a journal with a hole in it.
    if (this.#broken) throw this.#broken.error;
    if (this.#released) {
      throw new CheckpointError('wrong_state', `The journal of run ${JSON.stringify(this.#lease.runId)} is closed.`);
    }
    const put = bodies.filter((one): one is StoredEntry => one.body !== undefined);
    const remove = put.length < bodies.length ? bodies.flatMap(({ key, body }) => (body === undefined ? key : [])) : [];
    return { put, remove, run, release, durable, updatedAt: matters ? this.#clock.now() : undefined };
  }
}
