import type { BudgetEvent, Ledger, Price } from '@evenkeel/budget';
import { checkPrice } from '@evenkeel/budget/internal';
import { checkOptions, checkValue, type EventEnvelope, is, type Listener } from '@evenkeel/core';
import type { FallbackEvent } from '@evenkeel/fallback';
import type { LoopEvent } from '@evenkeel/loop-detect';
import type { PaceEvent } from '@evenkeel/pace';

/** One request to a metered route. It holds nothing that was said, and no secret. */
export interface CallEvent extends EventEnvelope<'gate.call'> {
  budgetId: string;
  budgetName?: string;
  session?: string;
  /** Such as `openai/responses`. */
  route: string;
  model?: string;
  /** Of the reply. 499 if the client left before it began. */
  status: number;
  /** The gate's own error code, such as `evenkeel_loop`, or `interrupted` for a reply that was cut short. */
  code?: string;
  /** What its attempts were charged, together. */
  tokens: number;
  usd: number;
  usdUnknown?: true;
  attempts: number;
  /** The position of the fallback that was asked last, from 1. */
  fallback?: number;
  /** What the loop guard made of its latest turn, in shadow mode too. */
  loop?: 'nudge' | 'stop';
  /** Until its last attempt was sent. */
  waitedMs: number;
  durationMs: number;
}

/** The list may grow. */
export type GateEvent = CallEvent | BudgetEvent | LoopEvent | PaceEvent | FallbackEvent;

export interface UpstreamOptions {
  /** The provider's key. Clients never see it. */
  apiKey: string;
  /** What the provider's SDK takes as its base URL. Default: the provider's own. */
  url?: string;
  /** Tried in order when this upstream fails. Each gets the same request, and is charged at the same prices. */
  fallbacks?: readonly { apiKey: string; url: string }[];
}

export interface ModelPrice extends Price {
  /** The model's context window, which bounds a request that refers to files or stored turns. */
  contextTokens?: number;
}

export interface GateOptions {
  /** Where budgets and tokens are stored. The gate does not close it. */
  ledger: Ledger;
  /** The secret for the admin routes, which create and change budgets. */
  adminToken: string;
  /** Where requests to OpenAI's routes go. A provider that you leave out has no routes. */
  openai?: UpstreamOptions;
  /** Where requests to Anthropic's routes go. */
  anthropic?: UpstreamOptions;
  /** The port to listen on. 0 picks a free one. Default: 8787. */
  port?: number;
  /** The address to listen on. Default: 127.0.0.1. */
  host?: string;
  /**
   * Your own prices by exact model name, which override the catalogue. `*` is the price of any model that has no other.
   */
  prices?: Record<string, ModelPrice>;
  /** The largest request body, once unpacked. Default: 32 MiB. */
  maxBodyBytes?: number;
  /**
   * The most bytes of request bodies to keep in memory at once. Bodies up to 1 MiB have a second allowance of the same
   * size. Other requests wait. Default: 32 MiB.
   */
  maxBufferedBytes?: number;
  /**
   * Forwards unknown fields, and reserves a call's likely cost instead of its highest. A limit can then be exceeded.
   * Default: false.
   */
  lenient?: boolean;
  /** Fields and tool types to forward although the gate cannot meter them, such as `web_search`. */
  allow?: readonly string[];
  /** Nudges an agent whose tool calls loop, and then refuses it. `shadow` only reports. Default: false. */
  loopGuard?: boolean | 'shadow';
  /** Paces calls and waits out outages. Default: false. */
  heal?:
    | boolean
    | {
        /** How long a request waits out an outage. Default: 10 minutes. */
        waitMs?: number;
        /** How often a waiting client gets a keep-alive. Default: 10 seconds. */
        keepAliveMs?: number;
      };
  /** Gets an event for each call, and those of the budgets, the loop guard and healing. */
  onEvent?: Listener<GateEvent>;
  /** The cap for a request that sets none, under a token or dollar limit. Default: 16,384. */
  defaultMaxOutputTokens?: number;
  /** How long `close` lets requests finish. Default: 25 seconds. */
  graceMs?: number;
  /** Gets one line, without secrets, for each failure of the ledger or an upstream, and for a budget that passes its `warnAt`. Default: standard error. */
  log?: (line: string) => void;
}

type Optional = 'openai' | 'anthropic' | 'onEvent';
export type Settings = Required<Omit<GateOptions, Optional>> & Pick<GateOptions, Optional>;

export const DEFAULTS = {
  port: 8787,
  host: '127.0.0.1',
  maxBodyBytes: 32 * 1024 * 1024,
  maxBufferedBytes: 32 * 1024 * 1024,
  lenient: false,
  allow: [],
  loopGuard: false,
  heal: false,
  defaultMaxOutputTokens: 16_384,
  graceMs: 25_000,
} as const;

const OWNER = 'startGate';

export function toSettings(options: GateOptions): Settings {
  checkOptions(OWNER, options, {
    ledger: is.required(is.having('a ledger, such as sqliteLedger(path)', 'read', 'transact')),
    adminToken: is.required(is.text),
    openai: is.object,
    anthropic: is.object,
    port: is.integer(0),
    host: is.text,
    prices: is.object,
    maxBodyBytes: is.integer(1),
    defaultMaxOutputTokens: is.integer(1),
    maxBufferedBytes: is.integer(1),
    lenient: is.boolean,
    allow: is.check('a list of names', (list) => Array.isArray(list) && list.every(is.text.accepts)),
    loopGuard: is.oneOf(true, false, 'shadow'),
    heal: { ...is.either(is.boolean, is.object), fields: { waitMs: is.nonNegative, keepAliveMs: is.positive } },
    onEvent: is.fn,
    graceMs: is.nonNegative,
    log: is.fn,
  });
  checkSecret('the admin token', options.adminToken);
  for (const name of ['openai', 'anthropic'] as const) if (options[name]) checkUpstream(name, options[name]);
  for (const [model, given] of Object.entries(options.prices ?? {})) {
    checkValue('prices', model, given, is.object);
    const { contextTokens = 1, ...price } = given;
    checkPrice(`prices: ${model}`, price);
    checkValue(`prices: ${model}`, 'contextTokens', contextTokens, is.integer(1));
  }
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
  return { ...DEFAULTS, prices: {}, log: console.error, ...(given as unknown as GateOptions) };
}

// The messages below leave the value out, as it may be a secret.
function checkSecret(name: string, secret: string): void {
  if (!/^[!-~]+$/.test(secret)) throw new TypeError(`${name} must be printable ASCII, with no space or line break`);
}

function checkUpstream(name: string, upstream: UpstreamOptions): void {
  checkOptions(`${OWNER}: ${name}`, upstream, { apiKey: is.required(is.text), url: is.text, fallbacks: is.array });
  for (const fallback of upstream.fallbacks ?? []) {
    checkOptions(`${OWNER}: ${name} fallback`, fallback, { apiKey: is.required(is.text), url: is.required(is.text) });
    checkUpstream(`${name} fallback`, fallback);
  }
  checkSecret(`the ${name} key`, upstream.apiKey);
  if (upstream.url === undefined) return;
  const url = URL.parse(upstream.url);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new TypeError(`the ${name} URL must be http or https, with no credentials, query or fragment`);
  }
}
