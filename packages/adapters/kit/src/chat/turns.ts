import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CheckpointError } from '@evenkeel/checkpoint';
import { type Check, canonical, checkOptions } from '@evenkeel/core';
import { toLogRecord } from '@evenkeel/errors';
import { type Runtime, TurnStore, toRunInfo } from '@evenkeel/runtime';
import { followTurn, standing, type TurnEvent } from './follow-turn.ts';
import { type ChatLines, lineFor } from './notices.ts';
import { BadChatRequest, bodyOf, textResponse } from './responses.ts';
import { isBusy, type Produce, runTurn, type TurnRun } from './run-turn.ts';
import {
  ATTEMPT_NOTE,
  type Attempt,
  LIFE_NOTE,
  latestTurn,
  loadTurn,
  openApprovals,
  type SavedTurn,
  setLatestTurn,
  TURN_FORMAT,
  type TurnView,
  toAttempt,
} from './saved-turn.ts';
import { type ChatKey, runIdOf, type TurnKey } from './turn-ids.ts';
import { TURN_CHECKS, type TurnOptions } from './turn-options.ts';

/** Two requests to regenerate are alike, so only their timing tells a repeat from a change of mind. */
const SAME_REGENERATE_MS = 2_000;
const RETRY_MS = 50;
/** An attempt that is cancelled first lets its writes finish. */
const PATIENCE_MS = 30_000;

/** One request's part in a turn. */
export interface Visit<Input, Piece> {
  produce: Produce<Input, Piece>;
  /** Aborts when the client goes away. */
  signal?: AbortSignal;
}

export interface Reading<Piece> {
  /** The attempt's id. */
  id: string;
  batches: AsyncGenerator<TurnEvent<Piece>[]>;
  /** A response's body, from what you make of `batches`. Cancelling it says that the client has gone. */
  toBody(pieces: AsyncIterator<Uint8Array | string>): ReadableStream<Uint8Array>;
}

/** `return`: the client has gone back to this message, and dropped any that followed it. */
export type Intent = 'send' | 'return' | 'regenerate';

export interface GoOn<Piece> {
  /** The attempt that the client has. Default: the latest. */
  attempt?: string;
  /** By the id of each approval. One that the chat is not being asked is ignored. */
  answers: Record<string, unknown>;
  /** The client has seen the reply stop, and asks for the rest. */
  resumes?: boolean;
  /** Given a finished reply, gives what the client adds to it, or undefined if that is nothing new. */
  followUp?(pieces: Piece[]): unknown;
}

type Visitor = Pick<TurnRun, 'produce' | 'gone' | 'onBegin'>;

/**
 * Runs the turns of chats, so that any number of requests in any process can start, repeat, join or regenerate one. A
 * turn is one run. Its attempts share that run's budget and writes, and its lease decides who runs it.
 */
export class Turns<Input, Piece> {
  readonly #keel: Pick<Runtime, 'runs'>;
  readonly #turns: TurnStore;
  readonly #options: TurnOptions;

  /** `owner` names the route in errors, and `checks` are those of the options that it adds. */
  constructor(owner: string, keel: { runs: object }, options: TurnOptions<object>, checks: Record<string, Check>) {
    checkOptions(owner, options, { ...TURN_CHECKS, ...checks });
    this.#keel = keel as Runtime;
    this.#turns = new TurnStore(owner, this.#keel);
    this.#options = options as TurnOptions;
  }

  readonly #report = (error: unknown): void => {
    try {
      if (this.#options.onError) this.#options.onError(error);
      else console.error('evenkeel: a chat turn did not finish.', toLogRecord(error));
    } catch {
      // A listener must not change how a turn ends.
    }
  };

  /** The line that a user sees for a notice, a stop or an error's reason. */
  line(name: keyof ChatLines): string {
    return lineFor(name, this.#options.lines);
  }

  /** Turns what `handle` throws into a plain-text answer, and nothing into a 204. Only a bad request is told the cause. */
  async serve(handle: () => Promise<Response | undefined>): Promise<Response> {
    try {
      return (await handle()) ?? new Response(null, { status: 204 });
    } catch (error) {
      if (error instanceof BadChatRequest) return textResponse(error.status, error.message);
      this.#report(error);
      return textResponse(500, this.line('fatal'));
    }
  }

  /** Answers a message. With the same `input` again it joins or resumes that attempt, and otherwise it starts another. */
  send(turn: TurnKey, input: Input, intent: Intent, visit: Visit<Input, Piece>): Promise<Reading<Piece>> {
    const { user, chat, message } = turn;
    const regenerate = intent === 'regenerate';
    const id = runIdOf(turn);
    const regeneratedAt = regenerate ? Date.now() : undefined;
    const fields = { format: TURN_FORMAT, id: randomUUID(), user, chat, message, followUps: [], regeneratedAt };
    const mine: Attempt = { ...fields, input, since: 0 };
    let replaces: string | null | undefined;
    let cancelled: string | undefined;

    const needsAnother = ({ run, ending }: SavedTurn, attempt: Attempt): boolean => {
      if (canonical(attempt.input) !== canonical(input)) return true;
      // An attempt that another request has begun since this one came is as new as its own would be.
      if (!regenerate || attempt.id !== replaces) return false;
      if (!ending) return Date.now() - (attempt.regeneratedAt ?? 0) > SAME_REGENERATE_MS;
      // It has no answer to replace yet, so its finished calls are worth keeping.
      return run.reason !== 'unavailable';
    };

    return this.#read(id, visit, async (reader) => {
      // Only now, since the chat's history is read from its latest turn, and a turn that cannot start has none.
      const visitor = { ...reader, onBegin: () => this.#makeLatest(turn) };
      const saved = await loadTurn(this.#turns, id);
      const attempt = saved?.attempt;
      if (replaces === undefined) replaces = attempt?.id ?? null;
      if (!attempt) return saved?.run.status === 'running' ? undefined : this.#start(mine, visitor);
      if (!needsAnother(saved, attempt)) {
        if (intent !== 'send') await this.#makeLatest(turn);
        // A late copy of a request must not revive a turn that the chat has left behind.
        else if (saved.ending && (await latestTurn(this.#turns.store, turn))?.message !== message)
          return { ...saved, attempt };
        return isResumable(saved) ? this.#start(attempt, visitor) : this.#takeOverOrView(saved, visitor);
      }
      if (saved.run.status === 'running') {
        if (cancelled !== attempt.id) await this.#cancel(id, 'The turn was started again.');
        cancelled = attempt.id;
        return undefined;
      }
      if (!(await this.#reopen(attempt, true, (since) => ({ ...mine, since })))) return undefined;
      await this.#makeLatest(turn);
      return this.#start(mine, visitor);
    });
  }

  /** The chat's latest reply, live or finished. Undefined if it has none. */
  async join(chat: ChatKey, visit: Visit<Input, Piece>): Promise<Reading<Piece> | undefined> {
    const saved = await this.#latest(chat);
    if (!saved) return undefined;
    const { id } = saved.run;
    let first: SavedTurn | undefined = saved;
    return this.#read(id, visit, async (visitor) => {
      const now = first ?? (await loadTurn(this.#turns, id));
      first = undefined;
      return this.#takeOverOrView(now, visitor);
    });
  }

  /** Gives the chat's latest reply the client's answers, and goes on with it. */
  async goOn(chat: ChatKey, given: GoOn<Piece>, visit: Visit<Input, Piece>): Promise<Reading<Piece>> {
    const first = await this.#latest(chat);
    const { attempt: wanted = first?.attempt.id, answers, followUp, resumes } = given;
    const stale = new BadChatRequest(409, 'That is not the latest reply in this chat, so it cannot go on.');
    if (!first) throw stale;
    const { id } = first.run;

    return this.#read(id, visit, async (visitor) => {
      const saved = await loadTurn(this.#turns, id);
      if (!saved?.attempt || saved.attempt.id !== wanted) throw stale;
      const { attempt, ending, records } = saved;
      if (ending?.reason === 'completed') {
        const more = followUp?.(standing(records).flatMap((one) => ('piece' in one ? [one.piece as Piece] : [])));
        if (more === undefined) return { ...saved, attempt };
        const longer = { ...attempt, followUps: [...attempt.followUps, more] };
        return (await this.#reopen(attempt, false, () => longer)) ? this.#start(longer, visitor) : undefined;
      }
      if (resumes && isResumable(saved)) return this.#start(attempt, visitor);
      for (const { id: name } of openApprovals(saved)) {
        if (Object.hasOwn(answers, name)) await this.#keel.runs.answer(id, name, answers[name]).catch(unlessOvertaken);
      }
      return this.#takeOverOrView(saved, visitor);
    });
  }

  /** Stops the chat's latest reply, in whichever process it is running. */
  async stop(chat: ChatKey): Promise<undefined> {
    const saved = await this.#latest(chat);
    if (saved && (!saved.ending || saved.ending.reason === 'waiting'))
      await this.#cancel(saved.run.id, 'The user stopped the reply.');
  }

  /** What the chat's latest reply answers. */
  async latestInput(chat: ChatKey): Promise<Input | undefined> {
    return (await this.#latest(chat))?.attempt.input as Input | undefined;
  }

  async #latest(chat: ChatKey): Promise<(SavedTurn & TurnView) | undefined> {
    const turn = await latestTurn(this.#turns.store, chat);
    const saved = turn && (await loadTurn(this.#turns, runIdOf(turn)));
    return saved?.attempt && { ...saved, attempt: saved.attempt };
  }

  async #makeLatest(turn: TurnKey): Promise<void> {
    const { store } = this.#turns;
    const before = await latestTurn(store, turn);
    if (before?.message === turn.message) return;
    await setLatestTurn(store, turn);
    const left = before && (await store.getRun(runIdOf(before)));
    // No request can stop or resume it any more, and the new turn would not know of its writes.
    if (left && (left.held || toRunInfo(left).reason === 'waiting'))
      await this.#cancel(left.id, 'The chat went on with another message.');
  }

  #cancel(id: string, message: string): Promise<void> {
    return this.#keel.runs.cancel(id, message).catch(unlessOvertaken);
  }

  #start(attempt: Attempt, visitor: Visitor): Promise<TurnView | undefined> {
    return runTurn(attempt, {
      ...visitor,
      turns: this.#turns,
      options: this.#options,
      report: this.#report,
    });
  }

  /** Replaces `seen`, unless another request has changed it or holds the run. */
  #reopen(seen: Attempt, forget: boolean, next: (tick: number) => Attempt): Promise<boolean> {
    const id = runIdOf(seen);
    return this.#turns
      .reopen(id, forget, (getNote, tick) => {
        const now = toAttempt(getNote(ATTEMPT_NOTE), id);
        const isSame = now?.id === seen.id && now.followUps.length === seen.followUps.length;
        return isSame ? { [ATTEMPT_NOTE]: next(tick), [LIFE_NOTE]: null } : undefined;
      })
      .catch((error: unknown) => (isBusy(error) ? false : Promise.reject(error)));
  }

  /** Runs a turn whose process has died or whose answer has come. Undefined if another request is about to. */
  async #takeOverOrView(saved: SavedTurn | undefined, visitor: Visitor): Promise<TurnView | undefined> {
    if (!saved?.attempt) throw new BadChatRequest(404, 'That reply is no longer stored.');
    const { attempt, run } = saved;
    if (run.status === 'closed') return this.#start(attempt, visitor);
    if (run.status !== 'crashed' && run.reason !== 'waiting' && run.reason !== 'in_doubt') return { ...saved, attempt };
    // The recovery queue knows what is due, and gives up on a run that keeps crashing.
    const [taken] = await this.#keel.runs.recover(() => this.#start(attempt, visitor), { ids: [run.id] });
    if (taken?.status === 'failed') throw taken.error;
    if (taken) return taken.status === 'handled' ? taken.value : undefined;
    const now = await this.#turns.store.getRun(run.id);
    return now?.updatedAt === run.updatedAt && !now.held ? { ...saved, attempt } : undefined;
  }

  /** Tries `open` until it gives a view. It gives none while another request is in the way. */
  async #read(
    id: string,
    { produce, signal }: Visit<Input, Piece>,
    open: (visitor: Visitor) => Promise<TurnView | undefined>,
  ): Promise<Reading<Piece>> {
    const controller = new AbortController();
    const leave = (): void => controller.abort();
    if (signal?.aborted) leave();
    signal?.addEventListener('abort', leave, { once: true });
    const visitor = { produce: produce as Produce, gone: controller.signal };

    const persist = async <View>(step: () => Promise<View | undefined>): Promise<View> => {
      for (const until = Date.now() + PATIENCE_MS; Date.now() < until; await sleep(RETRY_MS)) {
        const view = await step();
        if (view) return view;
      }
      throw new BadChatRequest(409, 'An earlier answer to this message is still finishing. Please try again shortly.');
    };
    const first = await persist(() => open(visitor));
    let saved: SavedTurn | undefined;
    const reload = async (): Promise<TurnView | undefined> => {
      const { view } = await persist<{ view?: TurnView }>(async () => {
        saved = await loadTurn(this.#turns, id, saved);
        if (saved?.attempt?.id !== first.attempt.id) return {};
        const found = await this.#takeOverOrView(saved, visitor);
        return found && { view: found };
      });
      return view;
    };
    const batches = followTurn(first, { reload, lines: this.#options.lines, gone: visitor.gone, report: this.#report });
    return {
      id: first.attempt.id,
      batches: batches as Reading<Piece>['batches'],
      toBody: (pieces) => bodyOf(pieces, leave),
    };
  }
}

const isResumable = ({ run, ending }: SavedTurn): boolean =>
  !!ending && ending.reason !== 'waiting' && !/^(?:completed|rolled_back)$/.test(run.status);

/** The run has gone on meanwhile, which is what was wanted. */
function unlessOvertaken(error: unknown): void {
  if (!(error instanceof CheckpointError && /^(?:wrong_state|not_found)$/.test(error.code))) throw error;
}
