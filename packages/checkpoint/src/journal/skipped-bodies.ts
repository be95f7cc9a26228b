import type { Book } from './book.ts';
import { type CodeMark, type Entry, labelOf } from './entry.ts';
import type { ReplayProgress } from './replay-progress.ts';

/** What a crash must not lose of an unfinished call. `salt` ties it to the time since the run's last restart. */
interface Trace {
  salt: string;
  began: number;
  /** The key of the latest call that began directly inside it. */
  last?: string;
}

interface Skipped {
  code?: () => CodeMark;
  /** The tick at which this life got its result. */
  handedAt: number;
  /** The inputs of the model calls inside it. */
  requests?: Set<string | undefined>;
}

/** A model's reply or a person's answer. */
interface Decision {
  at: number;
  request: string | undefined;
}

/**
 * A finished step or sub-agent does not run on a resume, so whatever it did to the program's own state is missing: the
 * queue that it emptied is full again. This judges whether a write that equals one of its own is really a second one.
 */
export class SkippedBodies {
  readonly #book: Book;
  readonly #progress: ReplayProgress;
  /** The keys of the calls that have a write inside them. */
  readonly #withWrites = new Set<string>();
  readonly #skipped = new Map<string, Skipped>();
  /** The calls that have a trace from this life. */
  readonly #traced = new Set<string | undefined>();
  /** The latest in each scope. */
  readonly #decisions = new Map<string | undefined, Decision>();
  /**
   * The running calls that may have no trace yet. Undefined until a call with a write inside it has finished: there is
   * nothing to judge before that, and no trace is saved.
   */
  #untraced: Set<string> | undefined;

  constructor(book: Book, progress: ReplayProgress) {
    this.#book = book;
    this.#progress = progress;
  }

  get hasSkipped(): boolean {
    return this.#skipped.size > 0;
  }

  hasWrites(key: string): boolean {
    return this.#withWrites.has(key);
  }

  /** Sees each entry of the journal, old or new. */
  saved({ key, path, write, state }: Entry): void {
    if (write) for (const around of path) this.#withWrites.add(around);
    if (state === 'started' || !this.#withWrites.has(key)) return;
    for (const beside of this.#untraced ?? this.#book.running.keys())
      if (beside !== key && !path.includes(beside)) this.#trace(beside);
    this.#untraced = new Set(path);
  }

  started(key: string, path: string[]): void {
    if (!this.#untraced) return;
    this.#untraced.add(key);
    const scope = path.at(-1);
    if (scope) this.#trace(scope, key);
  }

  ended(key: string): void {
    this.#untraced?.delete(key);
  }

  /** Called as a replay begins. The function that it returns is called when the body gets the result. */
  skip(key: string, code: Skipped['code']): (() => void) | undefined {
    if (!this.#withWrites.has(key)) return undefined;
    const skipped = { code, handedAt: Infinity };
    this.#skipped.set(key, skipped);
    return () => {
      skipped.handedAt = this.#book.tick();
    };
  }

  decided(path: string[], request: string | undefined): void {
    if (this.hasSkipped) this.#decisions.set(path.at(-1), { at: this.#book.tick(), request });
  }

  /** Why a new write at `path` may be `twin` over again, which sits inside `finished`. Undefined if it is another. */
  doubt(twin: Entry, finished: Entry, path: string[]): string | undefined {
    const skipped = this.#skipped.get(finished.key) as Skipped;
    const fork = twin.path.findIndex((key, depth) => key !== path[depth]);
    /** The outermost call that encloses the new write and not the old. */
    const branch = path[fork];
    const code = finished.code && skipped.code?.();

    if (branch && this.#ranBeside(branch, finished, skipped)) return 'ran beside this call, and may share work with it';
    if (code?.own !== finished.code?.own) return 'has been edited since';
    const hasMoved = (): boolean => code?.place !== finished.code?.place || this.#wasFollowedByOthers(finished);
    if (this.#shareAName(twin.path.slice(fork), path.slice(fork)) && hasMoved())
      return 'may be, or hold, the very call that this one is in, in the place that it had before a deploy';
    if (this.#wasDecidedSince([undefined, ...path].slice(fork), finished.key, skipped)) return undefined;
    if (!branch) return 'may have handed the write on to the code around it';
    return this.#isOffTrack(branch) ? 'came before code that now makes other calls than it did' : undefined;
  }

  #ranBeside(branch: string, finished: Entry, { handedAt }: Skipped): boolean {
    const began = this.#traceOf(branch)?.began ?? Infinity;
    return began < finished.ended || (this.#book.running.get(branch)?.began ?? Infinity) < handedAt;
  }

  #shareAName(saved: string[], running: string[]): boolean {
    const labels = saved.flatMap((key) => this.#book.entries.get(key) ?? []).map(labelOf);
    return running.some((key) => {
      const call = this.#book.running.get(key)?.call;
      return call && labels.includes(labelOf(call));
    });
  }

  /** An earlier life went on from `finished` to calls that this life has not come to. */
  #wasFollowedByOthers({ path, ended }: Entry): boolean {
    return this.#progress.unreached().some((entry) => entry.began > ended && entry.path.at(-1) === path.at(-1));
  }

  /** A question that the skipped body had asked too shows that its work is being done again. */
  #wasDecidedSince(scopes: (string | undefined)[], key: string, skipped: Skipped): boolean {
    const latest = scopes
      .flatMap((scope) => this.#decisions.get(scope) ?? [])
      .filter(({ at }) => at > skipped.handedAt);
    skipped.requests ??= new Set(
      [...this.#book.entries.values()].filter(({ path }) => path.includes(key)).map(({ request }) => request),
    );
    return latest.length > 0 && !latest.some(({ request }) => request && skipped.requests?.has(request));
  }

  #isOffTrack(branch: string): boolean {
    for (let key = this.#traceOf(branch)?.last; key && !this.#traced.has(key); key = this.#traceOf(key)?.last) {
      if (!this.#progress.hasMade(key)) return true;
    }
    return this.#progress.unreached().some(({ path }) => path.includes(branch));
  }

  #traceOf(key: string): Trace | undefined {
    const trace = this.#book.getNote<Trace>(`trace:${key}`);
    return trace?.salt === this.#book.data.salt ? trace : undefined;
  }

  #trace(key: string, inner?: string): void {
    const trace = this.#traceOf(key);
    const began = trace?.began ?? this.#book.running.get(key)?.began;
    // The call that an earlier life was cut off in stays on record until this life has made it too.
    const isAwaited = trace?.last && !this.#traced.has(trace.last) && !this.#progress.hasMade(trace.last);
    if (began === undefined || (trace && (isAwaited || !inner))) return;
    this.#traced.add(inner);
    this.#book.setNote(`trace:${key}`, { salt: this.#book.data.salt, began, last: inner } satisfies Trace);
  }
}
