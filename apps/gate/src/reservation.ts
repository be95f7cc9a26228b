import type { Tally, TokenUsage } from '@evenkeel/budget';
import {
  type BudgetNode,
  costOf,
  loadCatalogue,
  type Pricing,
  reserveClaim,
  tariffOf,
  toAmount,
  toTally,
  totalTokens,
  unpriced,
} from '@evenkeel/budget/internal';
import type { Judged } from './endpoints/endpoint.ts';
import { cannotMeter } from './gate-error.ts';
import { DEFAULTS, type Settings } from './settings.ts';
import { earlierVersionsOf, STAND_IN_PRICE } from './stand-in-price.ts';

/** The most that a request can cost, held on its budget. A lenient gate holds a part of that. */
export interface Reservation {
  /** The cap on each choice that the hold pays for. Absent when the request goes as it is. */
  outputCap?: number;
  /** What is held for the input. */
  inputTokens: number;
  settle(used: Used): Charge;
}

export interface Charge {
  tokens: number;
  usd: number;
  usdUnknown: true | undefined;
  /** Settles when the ledger has it. */
  saved: Promise<void>;
}

/** What to charge: a call with this usage, a call alone, nothing, or all that is held, which may be for want of a count. */
export type Used = TokenUsage | 'call' | 'nothing' | 'held' | 'unreadable';

export interface ReservationRequest {
  budget: BudgetNode;
  judged: Judged;
  /** The `anthropic-beta` header. */
  betas: string | undefined;
  signal: AbortSignal;
}

// The catalogue rounds some windows down, such as 1,047,576 to a million.
const CONTEXT_MARGIN = 1.05;
const LONG_CONTEXT_BETA = { name: 'context-1m', tokens: 1_000_000 };
// These refuse a cap above their own.
const SHORT_OUTPUT = { models: /^(?:ft:)?gpt-(?:3\.5|4(?:$|-)|4o-2024-05-13)/, tokens: 4_096 };
// These reason at length within their cap, and take one of this size.
const LONG_OUTPUT = { models: /^(?:gpt-[56](?!.*chat)|o[34](?:$|-))/, tokens: 100_000 };

/** A lenient gate holds this much of the output cap, so about eight calls with the largest cap run side by side. */
const LENIENT_SHARE = 1 / 8;

/** The key in `prices` for every model that has no other price. */
const ANY_MODEL = '*';
const NO_PRICE_REMEDY = `Give the gate its price with --prices, or a default price there under "${ANY_MODEL}"`;

const FREE = { inputPerMillion: 0, outputPerMillion: 0 };
const nanoUsdPerToken = (usdPerMillion: number): number => Math.ceil(usdPerMillion * 1000);

/** Holds the request's input, and as much of its output as the budget can still pay for. */
export async function reserve(request: ReservationRequest, settings: Settings): Promise<Reservation> {
  const { budget, judged, signal } = request;
  const { lenient } = settings;
  const { model, output, mayWriteCache, serviceTier } = judged;
  const payer = budget.limitedBy('usd');
  const isLimited = Boolean(payer ?? budget.limitedBy('tokens'));

  await loadCatalogue();
  const pricing = pricingOf(model, settings);
  // The default models of coding agents are often newer than the catalogue.
  const isStandIn = lenient && !tariffOf(pricing);
  if (isStandIn) Object.assign(pricing, { names: earlierVersionsOf(model), defaultPrice: STAND_IN_PRICE });
  const tariff = tariffOf(pricing);
  if (payer && !tariff) throw unpriced(payer.id, model, NO_PRICE_REMEDY);
  const inputTokens = lenient ? judged.input.likely : mostInput(request, pricing.contextTokens, isLimited);
  const ceiling = tariff?.ceiling({ inputTokens, mayWriteCache, serviceTier });
  if (payer && !ceiling) throw cannotMeter('this service tier or speed of this model');
  const rates = ceiling ?? FREE;

  const { choices = 0, least = 0, asked } = output ?? {};
  const most = asked ?? Math.max(least, defaultCap(model, settings));
  const { hold, steps } = await reserveClaim(
    budget,
    {
      amount: { calls: 1, tokens: inputTokens, nanoUsd: inputTokens * nanoUsdPerToken(rates.inputPerMillion) },
      stretch: {
        step: { calls: 0, tokens: choices, nanoUsd: choices * nanoUsdPerToken(rates.outputPerMillion) },
        least: Math.min(least, most),
        most,
        heldShare: lenient ? LENIENT_SHARE : 1,
      },
    },
    { signal },
  );
  function charge(tally: Tally, isUnknown?: boolean): Charge {
    const usdUnknown = isUnknown || (isStandIn && tally.tokens > 0) ? true : undefined;
    const saved = hold.close(tally, { usdUnknown, itemiseAs: tally.tokens > 0 ? model : undefined });
    return { tokens: tally.tokens, usd: toAmount(tally).usd, usdUnknown, saved };
  }
  return {
    inputTokens,
    outputCap: output && isLimited ? steps : undefined,
    settle(used: Used): Charge {
      if (used === 'nothing' || used === 'call') return charge(toTally({ calls: Number(used === 'call') }));
      if (typeof used === 'string') return charge(hold.record.amount, used === 'unreadable' || !ceiling);
      const { usd, usdUnknown } = costOf({ serviceTier, ...used }, pricing);
      return charge(toTally({ calls: 1, tokens: totalTokens(used), usd }), usdUnknown);
    },
  };
}

function pricingOf(model: string, { prices }: Settings): Pricing & { contextTokens: number | undefined } {
  const [price, defaultPrice] = [model, ANY_MODEL].map((name) =>
    Object.hasOwn(prices, name) ? prices[name] : undefined,
  );
  const listed = tariffOf({ names: [model] });
  const contextTokens = price?.contextTokens ?? (listed ?? defaultPrice)?.contextTokens;
  return { price, defaultPrice, names: [model], contextTokens };
}

function mostInput(
  { judged: { input }, betas }: ReservationRequest,
  contextTokens: number | undefined,
  isLimited: boolean,
): number {
  const extended = betas?.includes(LONG_CONTEXT_BETA.name) ? LONG_CONTEXT_BETA.tokens : 0;
  const window = contextTokens ? Math.ceil(Math.max(contextTokens, extended) * CONTEXT_MARGIN) : Infinity;
  const attached = Math.min(input.unseen ? Infinity : input.attached, window);
  // On top of the window, as some models bill more tokens for an image than it takes up there.
  if (attached < Infinity) return input.tokens + attached;
  if (isLimited) throw cannotMeter(`${input.unseen} for a model whose context window it does not know`);
  return input.tokens + input.attached;
}

function defaultCap(model: string, { defaultMaxOutputTokens: cap, lenient }: Settings): number {
  if (lenient && cap === DEFAULTS.defaultMaxOutputTokens && LONG_OUTPUT.models.test(model)) return LONG_OUTPUT.tokens;
  return Math.min(cap, SHORT_OUTPUT.models.test(model) ? SHORT_OUTPUT.tokens : Infinity);
}
