import { type Check, checkOptions, is } from '@evenkeel/core';
import { isCount, isUsd } from './amount.ts';
import type { ReserveOptions } from './budget.ts';
import { checkPrice, type Price } from './own-price.ts';
import { COUNTS, type Count, type TokenUsage } from './token-usage.ts';

/** A call's size, as finely as you know it. What is left out is worked out from the rest and the price. */
export interface CallSize extends TokenUsage {
  tokens?: number;
  usd?: number;
}

/** What a call was charged. */
export interface Charge extends Omit<TokenUsage, 'parts' | 'statedUsd'> {
  tokens: number;
  usd: number;
  /** The real cost is not known, so `usd` may be too low, or 0. */
  usdUnknown?: true;
}

export interface MeterOptions<Input = unknown, Reply = unknown> {
  /** The name to look prices up by. Default: the `model` of the reply, or of the input. */
  model?: string;
  /**
   * The model's seller, such as `groq`, by its id in the genai-prices catalogue. Default: inferred from the model's
   * name.
   */
  provider?: string;
  /** Your own price, in place of the listed one and of any cost that the reply states. */
  price?: Price;
  /** The price of a model that is not listed, such as one newer than the catalogue. */
  defaultPrice?: Price;
  /**
   * Returns the tokens or dollars to reserve for a call. Default: what the model's previous call under the same root
   * budget used.
   */
  estimate?(input: Input): CallSize;
  /** Reads usage from a reply, or from each chunk of a stream. Default: the known providers' formats. */
  usage?(reply: Reply extends AsyncIterable<infer Chunk> ? Chunk : Reply): CallSize | null | undefined;
  /** The dollars that one attempt of a tool costs. Default: 0. */
  cost?: number | ((input: Input) => number);
}

export interface ChargeOptions extends ReserveOptions {
  /** Called with what the attempt was charged, once that is known. */
  onUsage?: (usage: Charge) => void;
}

const isPrice: Check = { ...is.object, inside: checkPrice };

export const METER_CHECKS = {
  model: {
    model: is.text,
    provider: is.text,
    price: isPrice,
    defaultPrice: isPrice,
    estimate: is.fn,
    usage: is.fn,
  },
  tool: { cost: is.either(isUsd, is.fn) },
};

const SIZE_RULES: Record<keyof CallSize, Check> = {
  tokens: isCount,
  usd: isUsd,
  ...(Object.fromEntries(COUNTS.map(([name]) => [name, isCount])) as Record<Count, Check>),
  statedUsd: isUsd,
  parts: is.array,
  region: is.text,
  model: is.text,
  serviceTier: is.text,
};

export function checkedSize(owner: string, size: CallSize): CallSize {
  checkOptions(owner, size, SIZE_RULES);
  for (const part of size.parts ?? []) checkedSize(`${owner}: parts`, part);
  return size;
}
