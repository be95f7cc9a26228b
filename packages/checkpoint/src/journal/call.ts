import { classify } from '@evenkeel/errors';
import { toComponentError } from '@evenkeel/errors/internal';
import { forgetEndingFailure } from './ending-failure.ts';
import type { CallReceipt, CodeMark, Entry, StepError, WriteRecord } from './entry.ts';
import { digest, fingerprint } from './fingerprint.ts';
import { type Codec, encodeInput, encodeShownInput } from './saved-value.ts';
import { type CallIdentity, Scope } from './scope.ts';
import type { Session } from './session.ts';

export interface CallSpec extends CallIdentity {
  /** The path of the sub-agent that makes the call. */
  agent?: string;
  codec?: Codec;
  /** A rollback should undo it. */
  undoable?: boolean;
  /** Names the tool among those of its name, for a rollback. */
  tool?: string;
  /** It is called only if there are writes inside. */
  code?: () => CodeMark;
}

export function toStepError(thrown: unknown): StepError {
  const { kind, reason, message } = toComponentError('', classify(thrown));
  return { kind, reason, message };
}

/** One call, from the moment that it is given its key until its result is in the journal. */
export class JournalCall {
  readonly session: Session;
  readonly spec: CallSpec;
  readonly key: string;
  /** What the journal had under this key when the call was made. */
  readonly saved: Entry | undefined;
  /** True when the result will come from the journal. */
  readonly replays: boolean;
  /** A model's saved reply that is being asked for again. It stands until a new one is saved. */
  readonly replaces: Entry | undefined;
  /** Set while the call has changed the world, or may have. */
  write: WriteRecord | undefined;
  readonly #scope: Scope;
  readonly #began: number;
  readonly #request: string | undefined;
  #entered = false;

  constructor(scope: Scope, spec: CallSpec) {
    this.session = scope.session;
    this.spec = spec;
    const { session } = scope;
    const print =
      spec.kind === 'model' && spec.key === undefined ? fingerprint(spec.input, session.data.format) : undefined;
    this.key = scope.nextKey(spec, print);
    this.saved = this.session.entries.get(this.key);
    this.write = this.saved?.write;
    this.#scope = scope;
    this.#began = this.saved?.began ?? session.tick();
    this.#request = print && (scope.path.length > 0 || session.bodies.hasSkipped) ? digest(print.main) : undefined;
    if (spec.kind !== 'check') {
      session.noteBegan(scope.path, this.#began);
      session.replies.callBegan();
    }
    this.replaces = this.saved && session.replies.isDue(this.saved) ? this.saved : undefined;
    this.replays = this.saved !== undefined && this.saved.state !== 'started' && !this.replaces;
    session.progress.made(this.key, spec, this.replays ? 'replayed' : this.saved ? 'continued' : 'added');
  }

  get idempotencyKey(): string {
    // With the same key, a provider could give the same reply again.
    const again = this.replaces ? `-${this.replaces.askedAgain?.times}` : '';
    return this.write?.idempotencyKey ?? `${this.session.data.salt}-${this.key}${again}`;
  }

  /** The keys of the calls that enclose this one. */
  get enclosing(): string[] {
    return this.#scope.path;
  }

  /** The call's place in the run, whatever its input and those of the tools around it. */
  get slot(): string {
    const { kind, name, key } = this.spec;
    const hasInput = kind === 'tool' || kind === 'model';
    const occurrence = this.key.slice(this.key.lastIndexOf('-'));
    return digest(JSON.stringify([this.#scope.lineage, kind, name, ...(hasInput ? [] : [key, occurrence])]));
  }

  /**
   * The scope for calls made inside this one. A second attempt gets a new scope with the same keys, so it replays what
   * the first one finished, and runs again the call that made it fail with `lastError`.
   */
  enter(lastError?: unknown): Scope {
    if (this.#entered) {
      this.forgetInnerFailure(lastError);
      for (const entry of this.session.entries.values()) {
        if (!entry.path.includes(this.key)) continue;
        this.session.skipped.delete(entry.key);
        this.session.unclaimed.add(entry);
      }
    }
    const scope = new Scope(this.session, [...this.enclosing, this.key], this.slot);
    scope.isRetry = this.#entered || this.#scope.isRetry;
    this.#entered = true;
    return scope;
  }

  forgetInnerFailure(error: unknown): void {
    if (this.#entered) forgetEndingFailure(this.session, this.key, error);
  }

  /** Called as the body gets the call's result. */
  handed(entry: Entry): void {
    const { kind } = this.spec;
    if (entry.failure || (kind !== 'model' && kind !== 'wait')) return;
    this.session.bodies.decided(this.enclosing, this.#request);
    if (kind === 'model') this.session.replies.handed(entry, this.replays);
  }

  /** A journal that is used alone knows nothing of costs or fallbacks. */
  protected receipt(): CallReceipt | undefined {
    return undefined;
  }

  /** Puts the call in the journal, for the session's next `save`. */
  record(fields: Pick<Entry, 'state' | 'value' | 'meta' | 'failure' | 'final' | 'stream'>): Entry {
    const { state, value, meta, failure, final, stream } = fields;
    const { kind, name, agent, undoable, tool, code } = this.spec;
    const { session, write } = this;
    const tookEffect = write !== undefined || (!failure && !final);
    const undo = undoable && tookEffect ? 'due' : undefined;
    if (state !== 'started') session.earlierWrites.finished(this.key);
    const entry: Entry = {
      key: this.key,
      path: this.enclosing,
      kind,
      name,
      agent,
      began: this.#began,
      ended: session.tick(),
      epoch: session.data.epoch,
      write,
      undo,
      tool: undo && tool,
      code: session.bodies.hasWrites(this.key) ? code?.() : undefined,
      request: this.enclosing.length > 0 ? this.#request : undefined,
      askedAgain: this.saved?.askedAgain && { ...this.saved.askedAgain, due: false },
      receipt: this.receipt(),
      input: undo || write?.state === 'doubt' ? this.#keptInput(undo) : undefined,
      state,
      value,
      meta,
      failure,
      final,
      stream,
    };
    session.put(entry);
    return entry;
  }

  #keptInput(undo: Entry['undo']): string | undefined {
    const before = this.session.entries.get(this.key);
    // Encoded only once, before the function has had a chance to change it.
    if (before?.input !== undefined && before.undo === undo) return before.input;
    return undo ? encodeInput(this.spec.input) : encodeShownInput(this.spec.input);
  }
}
