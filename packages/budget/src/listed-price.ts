import { attempt } from '@evenkeel/core';
import type { ModelPrice, PriceCalculation, Usage } from '@pydantic/genai-prices';
import { catalogue } from './catalogue.ts';
import { fixedTariff } from './own-price.ts';
import type { Exposure, Tariff } from './tariff.ts';
import { COUNTS, type TokenUsage } from './token-usage.ts';

/** Tiers that never cost more than the list price. */
const ORDINARY_TIERS = ['default', 'flex', 'standard_only'];
const PREMIUM_TIERS = ['priority', 'fast', 'ultrafast'];

/** Tiers that the catalogue lacks, as multiples of the standard price of tokens. */
const TIER_FACTORS: { seller: string; models?: RegExp; tier: string; times: number }[] = [
  // https://platform.claude.com/docs/en/build-with-claude/fast-mode
  { seller: 'anthropic', models: /^claude-(?:opus-(?:4-8|5)|fable-5-2|mythos-5-2)/, tier: 'fast', times: 2 },
  // It is capacity that was bought in advance, and has no rates of its own.
  { seller: 'anthropic', tier: 'priority', times: 1 },
  // https://vercel.com/changelog/openai-ultrafast-mode-now-available-on-ai-gateway
  { seller: 'openai', models: /^gpt-6/, tier: 'ultrafast', times: 6 },
];
// For `inference_geo: 'us'`, from Anthropic's pricing page.
const US_ONLY_FACTOR = 1.1;

const FREE = fixedTariff({ inputPerMillion: 0, outputPerMillion: 0 });
/** OpenRouter's free variants, and Ollama's tags such as `:8b`, `:8x7b`, `:q4_K_M` and `:latest`, but not `-cloud`. */
const FREE_NAME = /:free$|^[^:]+:(?:latest$|(?:e|\d+x)?\d+(?:\.\d+)?[bm](?:$|-)|i?q\d_)(?!.*cloud)/i;
/** Such as `us.anthropic.claude-…`, or an ARN. */
const BEDROCK_NAME = /^(?:arn:aws|[a-z][a-z\d-]+\.[a-z])/;
/** They sell open models under the maker's prefix, such as `meta-llama/`. The first that lists a name counts. */
const RESELLERS = ['together', 'groq', 'openrouter'];

/** True for a name that says who sells the model. The name in the reply to such a request may not. */
export const namesItsSeller = (name: string): boolean => FREE_NAME.test(name) || BEDROCK_NAME.test(name);

// Bounded, because at the gate the names come from clients.
const MOST_CACHED = 256;
const cached = new Map<string, Tariff | undefined>();

/** A model's list prices, which follow the date and the time of day where the seller's do. */
export function listedTariff(name: string, provider?: string): Tariff | undefined {
  if (provider === 'ollama' || FREE_NAME.test(name)) return FREE;
  if (!catalogue()) return undefined;
  if (cached.size >= MOST_CACHED) cached.clear();
  const key = JSON.stringify([name, provider]);
  if (!cached.has(key)) cached.set(key, lookUp(name, provider));
  return cached.get(key);
}

function lookUp(name: string, provider: string | undefined): Tariff | undefined {
  for (const [model, providerId] of spellings(name, provider)) {
    const found = catalogue()?.calcPrice({}, model, { providerId });
    if (found?.model_price.input_mtok !== undefined) return tariffOf(model, found);
  }
  return undefined;
}

/** The catalogue finds a model by name alone only where the name gives its maker away, and the maker sells it. */
function spellings(given: string, provider: string | undefined): [model: string, provider?: string][] {
  // Google's SDKs take a name with this prefix.
  const name = given.replace(/^models\//, '');
  if (provider) return [[name, provider]];
  if (BEDROCK_NAME.test(name)) return [[name, 'aws'], [name]];
  const [prefix, ...rest] = name.split('/');
  if (rest.length === 0) return [[name], [name, 'openai'], [name, 'groq']];
  return [[name], [rest.join('/'), prefix], ...RESELLERS.map((seller): [string, string] => [name, seller])];
}

function tariffOf(name: string, { model, provider: { id: seller } }: PriceCalculation): Tariff {
  const tiers = [...new Set(model.price_variants?.flatMap(({ when }) => when.service_tier ?? []))];
  const factorOf = (tier: string | undefined): number | undefined =>
    tiers.includes(tier as string)
      ? 1
      : TIER_FACTORS.find((row) => row.seller === seller && row.tier === tier && (row.models?.test(model.id) ?? true))
          ?.times;
  const priced = (usage: Usage, tier: string | undefined): PriceCalculation => {
    const priceContext = tier ? { [tier === 'batch' ? 'processing' : 'service_tier']: tier } : undefined;
    return catalogue()?.calcPrice(usage, name, { providerId: seller, priceContext }) as PriceCalculation;
  };
  // The gate asks before every call. Prices change only on the second.
  const recent = new Map<string | undefined, { second: number; rates: ModelPrice }>();
  const ratesNow = (tier: string | undefined): ModelPrice => {
    const second = Math.floor(Date.now() / 1000);
    if (recent.get(tier)?.second !== second) recent.set(tier, { second, rates: priced({}, tier).model_price });
    return recent.get(tier)?.rates as ModelPrice;
  };

  return {
    contextTokens: model.context_window,
    usd(usage: TokenUsage): number {
      const { inputTokens, outputTokens, serviceTier, region } = usage;
      const { input_price, output_price, total_price } =
        attempt(() => priced(listedCounts(usage), serviceTier)) ??
        // The finer counts contradict the totals.
        priced({ input_tokens: inputTokens, output_tokens: outputTokens }, serviceTier);
      const times = (factorOf(serviceTier) ?? 1) * (seller === 'anthropic' && region === 'us' ? US_ONLY_FACTOR : 1);
      return total_price + (input_price + output_price) * (times - 1);
    },
    lacks: (tier) => PREMIUM_TIERS.includes(tier as string) && factorOf(tier) === undefined,
    ceiling({ inputTokens, mayWriteCache, serviceTier = 'auto' }: Exposure) {
      const times = serviceTier === 'auto' || ORDINARY_TIERS.includes(serviceTier) ? 1 : factorOf(serviceTier);
      if (times === undefined) return undefined;
      const possible = [undefined, ...(serviceTier === 'auto' ? tiers : [serviceTier])];
      const prices = possible.map(ratesNow);
      const dearest = (...keys: string[]): number =>
        times * Math.max(...prices.flatMap((price) => keys.map((key) => dearestRate(price[key], inputTokens))));
      return {
        inputPerMillion: dearest('input_mtok', ...(mayWriteCache ? ['cache_write_mtok', 'cache_write_1h_mtok'] : [])),
        outputPerMillion: dearest('output_mtok'),
      };
    },
  };
}

function listedCounts(usage: TokenUsage): Usage {
  const { inputTokens = 0, cacheReadTokens = 0 } = usage;
  // The catalogue wants to be told how much of a modality was cached. Where the reply does not say, it is the least that fits.
  const leastCached = (tokens = 0): number => Math.min(tokens, Math.max(0, tokens + cacheReadTokens - inputTokens));
  const counts: Usage = {
    cache_audio_read_tokens: leastCached(usage.inputAudioTokens),
    cache_image_read_tokens: leastCached(usage.inputImageTokens),
  };
  for (const [name, listedAs] of COUNTS) if (usage[name] !== undefined) counts[listedAs] = usage[name];
  return counts;
}

/** A long prompt can move the whole call to a dearer rate. */
function dearestRate(rate: ModelPrice[string], inputTokens: number): number {
  if (typeof rate !== 'object') return rate ?? 0;
  return Math.max(rate.base, ...rate.tiers.filter(({ start }) => start <= inputTokens).map(({ price }) => price));
}
