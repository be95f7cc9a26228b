import { type Check, checkOptions, checkValue, is } from '@evenkeel/core';
import { isUsd } from './amount.ts';
import type { Exposure, Tariff } from './tariff.ts';
import type { TokenUsage } from './token-usage.ts';

/** Dollars for a million tokens. */
interface Rates {
  /** Dollars for a million input tokens. */
  inputPerMillion: number;
  /** Dollars for a million output tokens. */
  outputPerMillion: number;
  /** For tokens read from the prompt cache. Default: the input price. */
  cacheReadPerMillion?: number;
  /** For tokens written to the prompt cache. Default: the input price. */
  cacheWritePerMillion?: number;
  /** For tokens written to the one-hour cache. Default: the price of other cache writes. */
  cacheWrite1hPerMillion?: number;
  /** For audio input tokens. Default: the input price. */
  inputAudioPerMillion?: number;
  /** For audio output tokens. Default: the output price. */
  outputAudioPerMillion?: number;
  /** For image output tokens. Default: the output price. */
  outputImagePerMillion?: number;
}

interface RatesByLength extends Rates {
  /** Rates for the whole of a request whose input is above `aboveTokens`. */
  longContext?: readonly (Rates & { aboveTokens: number })[];
}

/** Your own price for a model, in dollars. */
export interface Price extends RatesByLength {
  /**
   * Rates for the tiers that a reply may name, such as `priority` or `flex`. Any other tier is charged the standard
   * rates, except that `fast` falls back to `priority`.
   */
  serviceTiers?: Readonly<Record<string, RatesByLength>>;
  /** Dollars for a thousand web searches. Default: 0. */
  webSearchPerThousand?: number;
}

const RATES: Record<keyof Rates, Check> = {
  inputPerMillion: is.required(isUsd),
  outputPerMillion: is.required(isUsd),
  cacheReadPerMillion: isUsd,
  cacheWritePerMillion: isUsd,
  cacheWrite1hPerMillion: isUsd,
  inputAudioPerMillion: isUsd,
  outputAudioPerMillion: isUsd,
  outputImagePerMillion: isUsd,
};
const LONG_RATES = is.shape({ ...RATES, aboveTokens: is.required(is.integer(0)) });
const BY_LENGTH = { ...RATES, longContext: is.array };

export function checkPrice(owner: string, price: Price): void {
  const checkLong = (where: string, { longContext = [] }: RatesByLength): void => {
    for (const [index, rates] of longContext.entries()) checkValue(where, `longContext[${index}]`, rates, LONG_RATES);
  };
  checkOptions(owner, price, { ...BY_LENGTH, serviceTiers: is.object, webSearchPerThousand: isUsd });
  checkLong(owner, price);
  for (const [tier, rates] of Object.entries(price.serviceTiers ?? {})) {
    checkValue(`${owner}: serviceTiers`, tier, rates, is.shape(BY_LENGTH));
    checkLong(`${owner}: serviceTiers: ${tier}`, rates);
  }
}

export function fixedTariff(price: Price): Tariff {
  const tiers = new Map(Object.entries(price.serviceTiers ?? {}));
  // OpenAI answers a request for `priority` with either name.
  const atTier = (tier = ''): RatesByLength => tiers.get(tier) ?? tiers.get(tier === 'fast' ? 'priority' : '') ?? price;
  return {
    usd(usage: TokenUsage): number {
      const rates = reached(atTier(usage.serviceTier), usage.inputTokens).at(-1) as Rates;
      return (
        tokensAt(filledIn(rates), usage) / 1e6 + ((usage.webSearches ?? 0) * (price.webSearchPerThousand ?? 0)) / 1e3
      );
    },
    ceiling({ inputTokens, mayWriteCache, serviceTier = 'auto' }: Exposure) {
      // A provider that is short of capacity serves any tier as the standard one.
      const possible = [price, ...(serviceTier === 'auto' ? tiers.values() : [atTier(serviceTier)])];
      const all = possible.flatMap((rates) => reached(rates, inputTokens)).map(filledIn);
      const dearest = (...names: (keyof Rates)[]): number =>
        Math.max(...all.flatMap((rates) => names.map((name) => rates[name])));
      const writes = mayWriteCache ? (['cacheWritePerMillion', 'cacheWrite1hPerMillion'] as const) : [];
      return {
        inputPerMillion: dearest('inputPerMillion', 'cacheReadPerMillion', ...writes),
        outputPerMillion: dearest('outputPerMillion'),
      };
    },
  };
}

/** The rates for every length of input up to this one, shortest first. */
function reached(rates: RatesByLength, inputTokens = 0): Rates[] {
  const long = rates.longContext?.filter(({ aboveTokens }) => inputTokens > aboveTokens) ?? [];
  return [rates, ...long.sort((a, b) => a.aboveTokens - b.aboveTokens)];
}

function filledIn(rates: Rates): Required<Rates> {
  const { inputPerMillion, outputPerMillion, cacheWritePerMillion = inputPerMillion } = rates;
  return {
    inputPerMillion,
    outputPerMillion,
    cacheReadPerMillion: rates.cacheReadPerMillion ?? inputPerMillion,
    cacheWritePerMillion,
    cacheWrite1hPerMillion: rates.cacheWrite1hPerMillion ?? cacheWritePerMillion,
    inputAudioPerMillion: rates.inputAudioPerMillion ?? inputPerMillion,
    outputAudioPerMillion: rates.outputAudioPerMillion ?? outputPerMillion,
    outputImagePerMillion: rates.outputImagePerMillion ?? outputPerMillion,
  };
}

/** In millionths of a dollar. */
function tokensAt(rates: Required<Rates>, usage: TokenUsage): number {
  const { inputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0, cacheWrite1hTokens = 0 } = usage;
  const { inputAudioTokens = 0, cacheReadAudioTokens = 0 } = usage;
  const { outputTokens = 0, outputAudioTokens = 0, outputImageTokens = 0 } = usage;
  const uncached = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  const audio = Math.min(uncached, inputAudioTokens - cacheReadAudioTokens);
  const lines = [
    [uncached - audio, rates.inputPerMillion],
    [audio, rates.inputAudioPerMillion],
    [cacheReadTokens, rates.cacheReadPerMillion],
    [cacheWriteTokens - cacheWrite1hTokens, rates.cacheWritePerMillion],
    [cacheWrite1hTokens, rates.cacheWrite1hPerMillion],
    [outputTokens - outputAudioTokens - outputImageTokens, rates.outputPerMillion],
    [outputAudioTokens, rates.outputAudioPerMillion],
    [outputImageTokens, rates.outputImagePerMillion],
  ] as const;
  return lines.reduce((sum, [tokens, rate]) => sum + Math.max(0, tokens) * rate, 0);
}
