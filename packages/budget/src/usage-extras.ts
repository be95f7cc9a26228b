// What providers bill, or say that they bill, beside the counts of tokens.
import { isObject } from '@evenkeel/core';
import { isUsd } from './amount.ts';
import type { TokenUsage } from './token-usage.ts';
import { countsIn, type Reported } from './usage-formats.ts';

const TICKS_PER_USD = 1e10;

/** The cost that OpenRouter, Perplexity or xAI states. */
export function statedCost(usage: Reported): number | undefined {
  const { cost, cost_in_usd_ticks: ticks, is_byok: byok = usage.isByok } = usage;
  // With the user's own provider key, OpenRouter's `cost` is only its fee.
  const upstream = byok ? (usage.cost_details?.upstream_inference_cost ?? usage.costDetails?.upstreamInferenceCost) : 0;
  const parts = [cost?.total_cost ?? cost ?? (typeof ticks === 'number' ? ticks / TICKS_PER_USD : undefined), upstream];
  return parts.every(isUsd.accepts) ? parts[0] + parts[1] : undefined;
}

/**
 * The requests in Anthropic's `iterations` that are billed and that the top-level counts leave out: compactions, advice
 * from another model, and the output of a model that then declined and was replaced.
 */
export function innerRequests({ iterations }: Reported): TokenUsage[] {
  const all: Reported[] = Array.isArray(iterations) ? iterations.filter(isObject) : [];
  const replacement = all.find(({ type }) => type === 'fallback_message');
  const isBilledApart = ({ type, model, output_tokens }: Reported): boolean =>
    type === 'message'
      ? Boolean(replacement && model && model !== replacement.model && output_tokens)
      : type !== 'fallback_message';
  return all.filter(isBilledApart).map((iteration) => ({
    ...countsIn(iteration, 'provider'),
    ...(typeof iteration.model === 'string' && { model: iteration.model }),
  }));
}

export type Search = 'webSearches' | 'fileSearches';

/** OpenAI bills searches that it reports only as output items. The AI SDK shows each as a tool's result. */
export function searchIn(item: Reported): [id: unknown, kind: Search] | undefined {
  const { type, id = item, status = 'completed', action, toolCallId, result } = item;
  if (type === 'tool-result') {
    if (result?.action?.type === 'search') return [toolCallId, 'webSearches'];
    return Array.isArray(result?.queries) && 'results' in result ? [toolCallId, 'fileSearches'] : undefined;
  }
  if (status !== 'completed') return undefined;
  // Opening a page, or looking within one, is not a search.
  if (type === 'web_search_call') return (action?.type ?? 'search') === 'search' ? [id, 'webSearches'] : undefined;
  return type === 'file_search_call' ? [id, 'fileSearches'] : undefined;
}
