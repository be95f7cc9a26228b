// A model of AI SDK 5 gives its finish reason as a word, and its usage as flat counts. Later ones nest both. The layers
// read the later finish reason and either usage, and the caller gets its own shapes, so that a fallback or a saved reply
// may come from another version.
import type { GenerateResult } from './provider-types.ts';

/** A whole reply, or the `finish` part of a stream. */
export type Ending = Pick<GenerateResult, 'finishReason' | 'usage'>;

type FlatUsage = {
  [Count in 'inputTokens' | 'outputTokens' | 'totalTokens' | 'reasoningTokens' | 'cachedInputTokens']?: number;
} & Pick<Ending['usage'], 'raw'>;

/** An ending of any version, as the layers read it. */
export function forLayers<Given extends Ending>(ending: Given): Given {
  const word: unknown = ending.finishReason;
  if (typeof word !== 'string') return ending;
  // `unknown` means that the provider gave no reason.
  return { ...ending, finishReason: word === 'unknown' ? { unified: 'other' } : { unified: word, raw: word } };
}

/** An ending, as a model with this interface gives it. */
export function forCaller<Given extends Ending>(specificationVersion: string, ending: Given): Given {
  const { finishReason, usage } = ending;
  const isFlat = typeof usage?.inputTokens !== 'object';
  if (specificationVersion !== 'v2') return isFlat ? { ...ending, usage: nested(usage as object) } : ending;
  const { unified, raw } = finishReason;
  const { raw: _whole, ...flat } = isFlat ? { ...usage } : flattened(usage);
  const isUnknown = unified === 'interrupted' || (unified === 'other' && raw !== 'other');
  return { ...ending, finishReason: isUnknown ? 'unknown' : unified, usage: flat };
}

const nested = (usage: FlatUsage = {}): Ending['usage'] => ({
  inputTokens: {
    total: usage.inputTokens,
    noCache: undefined,
    cacheRead: usage.cachedInputTokens,
    cacheWrite: undefined,
  },
  outputTokens: { total: usage.outputTokens, text: undefined, reasoning: usage.reasoningTokens },
  raw: usage.raw,
});

const flattened = ({ inputTokens: input, outputTokens: output }: Ending['usage']): FlatUsage => ({
  inputTokens: input.total,
  outputTokens: output.total,
  totalTokens: input.total === undefined ? undefined : input.total + (output.total ?? 0),
  reasoningTokens: output.reasoning,
  cachedInputTokens: input.cacheRead,
});
