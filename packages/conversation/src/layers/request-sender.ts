import { isDeepStrictEqual } from 'node:util';
import {
  type AgentError,
  type AgentScope,
  attempt,
  type Call,
  type KeelKey,
  type Next,
  readText,
  type Site,
} from '@evenkeel/core';
import type { Wire } from '../format.ts';
import type { FullWindow } from '../reply/full-window.ts';
import type { Fault } from '../reply/judge-reply.ts';
import { isFinal } from '../reply/stream-watch.ts';
import { formatOf, locate, withNote } from '../request/conversation.ts';
import { DEFAULT_MAX_RESULT_TOKENS, type Draft, draftRequest, unchanged } from '../request/mend-request.ts';
import { SoundRequests } from '../request/sound-requests.ts';
import { warmed } from '../request/temperature.ts';
import { FILL, limitAfter, limitWithRoom, listedWindow, readOverflow } from '../request/window.ts';
import { exchangeOf, tell } from './exchange.ts';
import type { MendSettings } from './settings.ts';
import { isSummarizing, type Summarizer, summaryOf } from './summary.ts';

const MOST_REFUSALS = 10;
/** No listed model has a smaller window, so a shorter request does not load the catalogue. */
const LEAST_LISTED_WINDOW = 4_000;
/** A request is cut on the catalogue's word only if it is too long by more than an estimate can be wrong. */
const BENEFIT_OF_DOUBT = 1.15;
/** At a gateway, the names of models come from clients. */
const MOST_WINDOWS = 256;
const ABOUT_THINKING = /signature|thinking|thought|encrypted.content|reasoning/i;

/** What a model's refusals have taught an agent. It is saved with the run, so that a resume sends the same request. */
interface Plan {
  version: 1;
  maxTokens?: number;
  strict?: boolean;
  unsign?: number;
  /** For one request only. */
  isThinkingOff?: boolean;
}

/** The windows that refusals have named, or that the catalogue lists, by model. */
const WINDOWS: KeelKey<Map<string, { tokens: number | undefined; isListed: boolean }>> = {
  per: 'keel',
  create: () => new Map(),
};

const isOverflow = ({ reason }: AgentError): boolean => reason === 'context_overflow' || reason === 'too_large';

/** Sends one agent's requests to one model, mended, and mends them further when they are refused. */
export class RequestSender {
  readonly #site: Site;
  readonly #agent: AgentScope;
  readonly #heal: MendSettings;
  readonly #reads: Set<string>;
  readonly #charge: Summarizer['charge'];
  readonly #sound = new SoundRequests();

  constructor(site: Site, agent: AgentScope, heal: MendSettings, reads: Set<string>, charge: Summarizer['charge']) {
    [this.#site, this.#agent, this.#heal, this.#reads, this.#charge] = [site, agent, heal, reads, charge];
  }

  async send(call: Call, next: Next, request: unknown, fault: Fault | undefined): Promise<unknown> {
    const { name, called, timeoutMs } = this.#site;
    const exchange = exchangeOf(call);
    const isUsersTurn = Boolean(called.compact) && !exchange.isLeftToUser;
    exchange.isLeftToUser = false;
    const { model, key, noteName, saved } = this.#recall(request);

    const { maxResultTokens = DEFAULT_MAX_RESULT_TOKENS } = this.#heal;
    const soundSize =
      saved.strict || saved.unsign ? undefined : attempt(() => this.#sound.sizeOf(request, maxResultTokens));
    let plan: Plan = { ...saved, maxTokens: undefined };
    let draft = soundSize === undefined ? this.#draft(call, request, plan) : unchanged(request, soundSize);
    const maxTokens = isUsersTurn ? undefined : (saved.maxTokens ?? (await this.#limitFor(key, model, draft.tokens)));
    if (maxTokens !== undefined && draft.tokens > maxTokens) {
      plan = { ...plan, maxTokens };
      draft = this.#draft(call, request, plan);
    }

    for (let refusals = 1; ; refusals++) {
      for (const mend of draft.mends) tell(call, name, { type: 'conversation.mended', ...mend });
      const { summarize } = this.#heal;
      const isSummarized = summarize && draft.summaryTokens > 0 && draft.dropped.length > 0;
      const mended = draft.request(
        isSummarized
          ? await summaryOf(call, this.#agent, name, draft, { summarize, timeoutMs, charge: this.#charge })
          : undefined,
      );
      const noted = fault ? withNote(mended, fault.note) : mended;
      const sent = fault?.fault === 'repetition' ? warmed(noted) : noted;
      try {
        const value = await next(
          sent === request ? call : call.with({ input: exchange.view.close(sent as never, call.input) }),
        );
        const { strict, unsign, maxTokens: limit = saved.maxTokens } = plan;
        if (limit !== saved.maxTokens || strict !== saved.strict || unsign !== saved.unsign)
          this.#agent.setNote(noteName, { version: 1, maxTokens: limit, strict, unsign } satisfies Plan);
        return value;
      } catch (thrown) {
        const error = thrown as AgentError;
        if (error.reason === 'context_overflow') this.#learn(key, readOverflow(error.message).window, false);
        exchange.isLeftToUser = isUsersTurn && error.reason === 'context_overflow';
        if (exchange.isLeftToUser || isFinal(error) || refusals > MOST_REFUSALS) throw error;
        const before = draft.request();
        const [better] = this.#plansAfter(error, plan, request, draft.tokens, refusals)
          .map((one) => ({ plan: one, draft: this.#draft(call, request, one) }))
          .filter((one) => !isDeepStrictEqual(one.draft.request(), before));
        if (!better) throw error;
        ({ plan, draft } = better);
      }
    }
  }

  /** Has later requests leave room for a reply that the window cut off. False if this one cannot be made smaller. */
  makeRoom(call: Call, request: unknown, full: FullWindow): boolean {
    // The user's `compact` comes first, and only a refusal calls it.
    if (this.#site.called.compact) return false;
    const { noteName, saved } = this.#recall(request);
    const sent = this.#draft(call, request, saved);
    const plan = { ...saved, maxTokens: limitWithRoom(full, sent.tokens) };
    if (this.#draft(call, request, plan).tokens >= sent.tokens) return false;
    this.#agent.setNote(noteName, plan);
    return true;
  }

  #recall(request: unknown): { model: string | undefined; key: string; noteName: string; saved: Plan } {
    const { name, options, called } = this.#site;
    // A fallback is given the request that names the first model.
    const model: string | undefined = options.model ?? (options === called ? readText(request, 'model') : undefined);
    const key = JSON.stringify([name, model]);
    const noteName = `conversation:${this.#agent.id}:${key}`;
    const noted = this.#agent.getNote<Plan>(noteName);
    return { model, key, noteName, saved: noted?.version === 1 ? noted : { version: 1 } };
  }

  /** What might cure a refusal, best first. */
  #plansAfter(error: AgentError, plan: Plan, request: unknown, sent: number, refusals: number): Plan[] {
    if (isOverflow(error)) {
      const limit = limitAfter(error.message, sent, refusals);
      return sent > 0 ? [{ ...plan, maxTokens: Math.min(limit, plan.maxTokens ?? Infinity) }] : [];
    }
    if (error.reason !== 'invalid_input') return [];
    const unsigned = { ...plan, unsign: locate(request)?.list.length };
    // Anthropic wants the latest turn to start with its own thinking, unless thinking is off.
    const wantsThinking = /expected\W+thinking|start with a thinking block/i.test(error.message);
    const aboutThinking = wantsThinking ? [{ ...unsigned, isThinkingOff: true }] : [unsigned];
    return [...(ABOUT_THINKING.test(error.message) ? aboutThinking : []), { ...plan, strict: true }];
  }

  #draft(call: Call, request: unknown, { maxTokens, strict, unsign, isThinkingOff }: Plan): Draft {
    const { maxResultTokens, summarize } = this.#heal;
    const options = { maxResultTokens, maxTokens, strict, unsign, reads: this.#reads };
    const drafted = attempt(() => {
      const found = isThinkingOff ? locate(request) : undefined;
      const given = (found && formatOf(found.key, found.list)?.withoutThinking?.(request as Wire)) ?? request;
      return draftRequest(given, options, Boolean(summarize) && !isSummarizing(call));
    });
    return drafted ?? unchanged(request, 0);
  }

  async #limitFor(key: string, model: string | undefined, tokens: number): Promise<number | undefined> {
    const { keel, options } = this.#site;
    const windows = keel.state(WINDOWS);
    const stated = this.#heal.contextTokens;
    if (stated === undefined && model && tokens > LEAST_LISTED_WINDOW && !windows.has(key))
      this.#learn(key, await listedWindow(model, options.provider).catch(() => undefined), true);
    const { tokens: window = Infinity, isListed } =
      stated === undefined ? (windows.get(key) ?? {}) : { tokens: stated };
    return tokens > window * (isListed ? BENEFIT_OF_DOUBT : 1) ? Math.floor(window * FILL) : undefined;
  }

  #learn(key: string, tokens: number | undefined, isListed: boolean): void {
    const windows = this.#site.keel.state(WINDOWS);
    if (windows.size >= MOST_WINDOWS) windows.clear();
    if (isListed ? !windows.has(key) : tokens) windows.set(key, { tokens, isListed });
  }
}
