import { PermanentError } from '@evenkeel/core';
import { Claim, claimId, type JournalCall } from '../journal.ts';
import { claimedWrite, type FirstWrite } from './thread-writes.ts';
import type { WriteIdentity } from './write-identity.ts';

/** What the `once` tools among a write's routes remember of its input, in this run and in its thread. */
export class Once {
  readonly #call: JournalCall;
  readonly #identity: WriteIdentity;
  /** By name, so that every run takes its claims in the same order. */
  readonly #routes: { name: string; spansThread: boolean }[];
  readonly #hashes = new Map<string, string>();
  readonly #claims = new Map<string, Claim>();
  readonly #inThread = new Map<string, FirstWrite | undefined>();

  constructor(call: JournalCall, identity: WriteIdentity, routes: ReadonlyMap<string, { once: boolean | 'thread' }>) {
    this.#call = call;
    this.#identity = identity;
    const hasThread = call.session.data.thread !== undefined;
    this.#routes = [...routes]
      .flatMap(([name, { once }]) => (once ? { name, spansThread: hasThread && once === 'thread' } : []))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Runs `work` after the calls of this run that have the same input, and then frees its claims. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#routes.length === 0) return work();
    const { onceQueue } = this.#call.session;
    const lines = this.#routes.map(({ name }) => this.#identity.as(name));
    const ahead = lines.flatMap((line) => onceQueue.get(line) ?? []);
    const turn = ahead.length > 0 ? Promise.allSettled(ahead).then(work) : work();
    const mine = turn.finally(() => Promise.all(Array.from(this.#claims.values(), (claim) => claim.release())));
    for (const line of lines) onceQueue.set(line, mine);
    return mine;
  }

  /** Reads the input, and waits for any other run of the thread that is making the same write. */
  async prepare(signal: AbortSignal): Promise<void> {
    const { session } = this.#call;
    for (const { name, spansThread } of this.#routes) {
      const once = await this.#identity.onceFor(name);
      this.#hashes.set(name, once);
      if (!spansThread) continue;
      try {
        const claim = await Claim.take(session.store, claimId(session.data, once), session.options, signal);
        this.#claims.set(name, claim);
        this.#inThread.set(name, await claimedWrite(session, claim, once));
      } catch (error) {
        // The store has failed, not the tool, so the run ends and can be resumed.
        if (!signal.aborted) session.options.onBroken?.(error);
        throw error;
      }
    }
  }

  hashOf(route: string): string | undefined {
    return this.#hashes.get(route);
  }

  /** The other call of this run that gave this input to that tool. */
  inRun(route: string): FirstWrite['entry'] {
    const once = this.#hashes.get(route);
    if (once === undefined) return undefined;
    const { session, key } = this.#call;
    const first = session.firstWriteOf(once);
    if (first || session.data.format > 1 || this.#identity.keyed) return first?.key === key ? undefined : first;
    return session.firstWriteOf(this.#identity.onceInFormat1(route));
  }

  inThread(route: string): FirstWrite | undefined {
    return this.#inThread.get(route);
  }

  /** Tells the thread where to find this write. It comes after the intent, so whoever takes the claim next sees that. */
  async claim(...routes: string[]): Promise<void> {
    for (const route of new Set(routes)) await this.#claims.get(route)?.assign({ runId: this.#call.session.id });
  }

  /** Throws if the input only looks like that of `first`. */
  checkComparable({ entry, runId }: FirstWrite): void {
    const saved = [entry?.write?.once, entry?.write?.routeOnce];
    const isSameHash = runId !== undefined || [...this.#hashes.values()].some((once) => saved.includes(once));
    const hidden = isSameHash ? this.#identity.unreadable : 'a file or a form';
    if (!hidden) return;
    throw new PermanentError(
      `The once tool ${this.#call.spec.name} cannot tell whether it has had this input before, since it cannot read ` +
        `what is inside ${hidden}. Give each call a key that says which write it is: tool(input, { key }).`,
      { reason: 'bug' },
    );
  }
}
