import { type Clock, emit, type Listener, type Unstamped } from '@evenkeel/core';
import type { CheckpointEvent } from '../checkpoint-event.ts';
import type { Lease, RunFields, Store, StoredRun } from '../store.ts';
import type { RunningCalls } from './book.ts';
import type { Contents } from './contents.ts';
import { EarlierWrites } from './earlier-writes.ts';
import { type Entry, writeEntry } from './entry.ts';
import { type Batch, HeldLease, lastOfEachKey } from './held-lease.ts';
import { answerTo, Inbox } from './inbox.ts';
import { Notes } from './notes.ts';
import { ReplayOrder } from './replay-order.ts';
import { ReplayProgress } from './replay-progress.ts';
import type { Ending, RunData, StoredStatus } from './run-data.ts';
import { SkippedBodies } from './skipped-bodies.ts';
import { SuspectReplies } from './suspect-replies.ts';
import { UnclaimedWrites } from './unclaimed-writes.ts';

const DEFAULT_REPLAY_GRACE_MS = 1_000;
/** The epoch in which a run whose body had thrown was handed back. */
const THREW_NOTE = 'threw';

export interface SessionOptions {
  clock: Clock;
  onEvent?: Listener<CheckpointEvent>;
  replayGraceMs?: number;
  /** Someone asked to cancel the run. Gets their message. */
  onCancel?: (message: string) => void;
  /** Nothing more can be saved: the store failed, or the lease was lost. */
  onBroken?: (error: unknown) => void;
}

/** One process's hold on one run: what is saved in it, and the only way to change that. */
export class Session {
  readonly id: string;
  readonly store: Store;
  readonly data: RunData;
  readonly options: SessionOptions;
  readonly entries: Map<string, Entry> = new Map();
  readonly order: ReplayOrder = new ReplayOrder();
  readonly inbox: Inbox;
  readonly running: RunningCalls = new Map();
  readonly unclaimed: UnclaimedWrites;
  readonly progress: ReplayProgress;
  readonly bodies: SkippedBodies;
  readonly earlierWrites: EarlierWrites;
  readonly replies: SuspectReplies = new SuspectReplies(this);
  /** The body threw when the run last ended. */
  readonly hadThrown: boolean;
  /** For each `once` input, the last call in line to use it. */
  readonly onceQueue: Map<string, Promise<unknown>> = new Map();
  /** What each failed call threw at the body, to recognise the one that ends the run. */
  readonly thrown: Map<string, unknown> = new Map();
  /** When the latest call in each scope began, saved or not. The top of the run has no key. */
  readonly lastBegan: Map<string | undefined, number> = new Map();
  /** The keys of the saved calls that the program has said it will not make again. No new call is given one. */
  readonly skipped: Set<string> = new Set();
  /** A call has finished since the run was opened. */
  hasProgressed = false;
  status: StoredStatus;
  #ticks = 0;
  #runChanged = false;
  #unsaved: Batch['bodies'] = [];
  /** The key of the write that had each `once` input. */
  readonly #once = new Map<string, string>();
  readonly #notes: Notes;
  readonly #lease: HeldLease;

  constructor(store: Store, lease: Lease, run: StoredRun, data: RunData, contents: Contents, options: SessionOptions) {
    this.id = run.id;
    this.store = store;
    this.data = data;
    this.options = options;
    this.status = run.status as StoredStatus;
    this.unclaimed = new UnclaimedWrites(this.running, options.replayGraceMs ?? DEFAULT_REPLAY_GRACE_MS);
    this.#notes = new Notes(contents.notes);
    this.inbox = new Inbox(this, run.inboxVersion);
    this.hadThrown = run.status === 'failed' || (run.status === 'closed' && this.getNote(THREW_NOTE) === data.epoch);
    this.progress = new ReplayProgress(this, contents.entries);
    this.bodies = new SkippedBodies(this, this.progress);
    this.earlierWrites = new EarlierWrites(this, contents.entries, this.progress, this.bodies);
    for (const entry of contents.entries) {
      this.#index(entry);
      this.unclaimed.add(entry);
      this.#ticks = entry.ended;
      if (entry.kind !== 'check') this.noteBegan(entry.path, entry.began);
    }
    // Notes hold ticks too, of calls that may have been forgotten since.
    this.#ticks = Math.max(this.#ticks, data.ticks ?? 0);
    this.#lease = new HeldLease(store, lease, options.clock, {
      onBroken: (error) => options.onBroken?.(error),
      onWritten: (version) => this.inbox.notice(version),
    });
  }

  /** True once nothing more can be saved. */
  get broken(): boolean {
    return this.#lease.broken;
  }

  firstWriteOf(once: string | undefined): Entry | undefined {
    const entry = once === undefined ? undefined : this.entries.get(this.#once.get(once) ?? '');
    // That call may have gone on to another fallback since.
    return entry?.write?.once === once || entry?.write?.routeOnce === once ? entry : undefined;
  }

  /** Accounts for a saved call, and for its write, without its being made again. */
  skip(entry: Entry): void {
    this.skipped.add(entry.key);
    this.unclaimed.replayed(entry.key);
    this.progress.made(entry.key, entry, 'continued');
  }

  noteBegan(path: string[], began: number): void {
    const scope = path.at(-1);
    this.lastBegan.set(scope, Math.max(began, this.lastBegan.get(scope) ?? 0));
  }

  tick(): number {
    return ++this.#ticks;
  }

  savedTick(): number {
    this.#runChanged = true;
    return this.tick();
  }

  emit(event: Unstamped<CheckpointEvent>): void {
    emit(this.options.onEvent, this.options.clock, { runId: this.id, ...event });
  }

  /** `put`, `remove`, `setNote` and `setStatus` take effect here at once, and in the store at the next `save`. */
  put(entry: Entry): void {
    this.amend(entry);
    if (entry.state === 'started') return;
    this.hasProgressed = true;
    if (this.data.crashes > 0) {
      this.data.crashes = 0;
      this.#runChanged = true;
    }
  }

  amend(entry: Entry): void {
    this.#index(entry);
    this.#unsaved.push({ key: entry.key, body: writeEntry(entry) });
  }

  remove(key: string): void {
    if (this.entries.delete(key)) this.#unsaved.push({ key, body: undefined });
  }

  getNote<Note>(name: string): Note | undefined {
    return this.#notes.get(name) as Note | undefined;
  }

  setNote(name: string, note: unknown): void {
    this.#notes.set(name, note);
  }

  setStatus(status: StoredStatus, ending: Ending): void {
    this.status = status;
    this.data.ending = ending;
    this.#runChanged = true;
  }

  joinThread(thread: string): void {
    this.#runChanged ||= this.data.thread === undefined;
    this.data.thread ??= thread;
  }

  setSettings(settings: string): void {
    this.data.settings = settings;
    this.#runChanged = true;
  }

  /** Without `durable`, the change survives a kill but may not survive a power cut. */
  save(durable: boolean): Promise<void> {
    return this.#write(this.#runChanged ? this.#fields() : undefined, durable, false);
  }

  /** Saves the run's deliberate end, and frees the lease even if that fails. */
  async close(status: StoredStatus, ending: Ending, resumeAt?: number): Promise<void> {
    this.setStatus(status, ending);
    // An answer that came while the run was parking has been read, but must still wake it.
    const isAnswered = ending.waitingFor?.some((name) => this.inbox.peek(answerTo(name)));
    Object.assign(this.data, { epoch: this.data.epoch + 1, crashes: 0, inboxSeen: isAnswered ? 0 : this.inbox.seen });
    await this.release(resumeAt);
  }

  /** Leaves the run for a worker to start or resume now, and frees the lease. */
  handBack(): Promise<void> {
    if (this.hadThrown) this.setNote(THREW_NOTE, this.data.epoch + 1);
    return this.close('closed', { usage: this.data.ending.usage }, this.options.clock.now());
  }

  /** Saves what has changed and frees the lease, without ending the run. */
  async release(resumeAt?: number): Promise<void> {
    try {
      await this.#write(this.#fields(resumeAt), true, true);
    } finally {
      await this.abandon();
    }
  }

  /** Frees the lease and saves nothing, as a crash would. */
  abandon(): Promise<void> {
    return this.#lease.abandon();
  }

  async delete(): Promise<void> {
    try {
      await this.#lease.deleteRun();
    } finally {
      await this.abandon();
    }
  }

  #index(entry: Entry): void {
    // Deleted first, so that the map keeps the order in which calls ended.
    const before = this.entries.get(entry.key);
    if (before && before.ended !== entry.ended) this.entries.delete(entry.key);
    this.entries.set(entry.key, entry);
    if (entry.write?.once) this.#once.set(entry.write.once, entry.key);
    if (entry.write?.routeOnce) this.#once.set(entry.write.routeOnce, entry.key);
    this.bodies.saved(entry);
  }

  #fields(resumeAt?: number): RunFields {
    this.#runChanged = false;
    this.data.ticks = this.#ticks;
    return { status: this.status, resumeAt, data: JSON.stringify(this.data) };
  }

  #write(run: RunFields | undefined, durable: boolean, release: boolean): Promise<void> {
    const bodies = lastOfEachKey(this.#unsaved);
    this.#unsaved = [];
    this.#notes.addUnsaved(bodies);
    return this.#lease.write({ bodies, run, release, durable, matters: true });
  }
}
