import { setImmediate as nextTurn } from 'node:timers/promises';
import { isAgentError, type Wait } from '@evenkeel/core';
import { type Entry, forgetEndingFailure, Scope } from '../journal.ts';
import type { ActiveRun } from '../run/active-run.ts';
import { Frame } from '../run/frame.ts';
import { runBody } from '../run/handle.ts';
import type { RunBody } from '../run/types.ts';
import { hasHappened } from '../writes/thread-writes.ts';
import { WriteIdentity } from '../writes/write-identity.ts';
import { type Approver, approvers, leftOverWrites } from './approver.ts';

/** What a chat needs of the run that answers one of its turns, while this process holds that run. */
export class HeldTurn {
  readonly #frame: Frame;
  readonly #run: ActiveRun;
  readonly #excused = new Set<string>();

  /** Make it in the run's body. */
  constructor() {
    this.#frame = Frame.require('turn of a chat');
    this.#run = this.#frame.agent.run;
  }

  getNote(name: string): unknown {
    return this.#run.session.getNote(name);
  }

  /** They are saved at the latest when the run ends. */
  setNotes(notes: Record<string, unknown>): void {
    for (const [name, note] of Object.entries(notes)) this.#run.session.setNote(name, note);
  }

  save(): Promise<void> {
    return this.#run.session.save(false);
  }

  /** `listener` hears why the run's calls are held back, and `undefined` when none is any more. */
  onWait(listener: (why: Wait['why'] | undefined) => void): void {
    this.#run.waits.onChange = listener;
  }

  setApprover(approver: Approver, since: number): void {
    approvers.set(this.#run, { approver, since, excused: this.#excused });
  }

  /** What earlier attempts wrote with a tool and this one has not replayed. `isSame`: it finished with this very input. */
  leftOver(since: number, tool: string, input: unknown): { key: string; isSame: boolean }[] {
    const { what, isExact } = new WriteIdentity({ kind: 'tool', name: tool, input });
    return leftOverWrites(this.#run.session, tool, since).map(({ key, write }) => ({
      key,
      isSame: isExact && write?.state === 'done' && write.what === what,
    }));
  }

  /**
   * Whether this call of a `once` tool will only get the result of an earlier one, and so needs no approval. If it comes
   * to be sent after all, as when that one is undone meanwhile, it goes to the approver then.
   */
  async excuse(tool: string, input: unknown): Promise<boolean> {
    const { host, session } = this.#run;
    const { once } = host.tools.latest(tool) ?? {};
    const identity = new WriteIdentity({ kind: 'tool', name: tool, input });
    if (!once || !identity.isExact) return false;
    const hash = await identity.onceFor(tool);
    if (!(await hasHappened(session, hash, once === 'thread', this.#frame.signal))) return false;
    this.#excused.add(identity.what);
    return true;
  }

  /** Whether a person has been asked for the approval with this id. */
  hasAsked(id: string): boolean {
    return this.#entries().some(({ kind, name }) => kind === 'step' && name === id);
  }

  /** Waits for the writes that are under way, and for their results to pass through the caller's streams. */
  async lastWrites(): Promise<void> {
    await this.#run.inFlight.begunWrites();
    await nextTurn();
  }

  /** Whether the latest model call's stream broke after it had shown something, and may be asked for again. */
  get isCut(): boolean {
    const error = this.#cut();
    return !this.#frame.agent.stop && isAgentError(error) && error.retryable;
  }

  /** Runs `body` from the top without letting go of the run. Finished calls replay, and the cut stream is asked for again. */
  async runAgain<Value>(body: RunBody<Value>, lastError: unknown): Promise<Value> {
    const { session, inFlight } = this.#run;
    // A loop may start a tool before the stream that asks for it has ended.
    await inFlight.drain(() => {});
    forgetEndingFailure(session, undefined, new AggregateError([lastError, this.#cut()]));
    for (const entry of this.#entries()) session.unclaimed.add(entry);
    // The layers have seen those calls already, and are shown no replay from an earlier epoch.
    session.data.epoch++;
    session.savedTick();
    const frame = new Frame(undefined, () => new Scope(session), { agent: this.#frame.agent });
    return frame.run(() => runBody(frame, body));
  }

  #cut(): unknown {
    const latest = this.#entries().findLast(({ kind }) => kind === 'model');
    return latest?.stream?.end === 'failed' ? this.#run.session.thrown.get(latest.key) : undefined;
  }

  #entries(): Entry[] {
    return [...this.#run.session.entries.values()];
  }
}
