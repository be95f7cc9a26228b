import { attempt, isObject } from '@evenkeel/core';
import { extractUsage, findProvider, type Provider } from '@pydantic/genai-prices';
import { type Count, type Counts, countsBy, isCount, totalTokens } from './token-usage.ts';

/** A usage object, as a provider or a framework wrote it. */
// biome-ignore lint/suspicious/noExplicitAny: it may hold anything, and each value is checked where it is used
export type Reported = Record<string, any>;

interface Format {
  /** The format applies if any of these is present. */
  knownBy: string[];
  read(usage: Reported): Counts;
}

/** Reads with one of the catalogue's extractors. `zeros` are the counts that it requires and a stream may leave out. */
function extractor(providerId: string, flavor: string, ...zeros: string[]): Format['read'] {
  const required = Object.fromEntries(zeros.map((name) => [name, 0]));
  return (given) => {
    const usage = { ...required, ...given };
    const provider = findProvider({ providerId }) as Provider;
    const extracted = extractUsage(provider, { usage, usageMetadata: usage }, flavor).usage;
    return countsBy((_name, listedAs) => extracted[listedAs]);
  };
}

const chat = extractor('openai', 'chat', 'prompt_tokens', 'completion_tokens');
const cohere = extractor('cohere', 'default');
const gemini = extractor('google', 'default', 'promptTokenCount');

/** The providers' own formats. The first that applies counts. */
const PROVIDERS: Record<string, Format> = {
  chatAndEmbeddings: { knownBy: ['prompt_tokens'], read: chat },
  // Mistral's and OpenRouter's SDKs rename the fields.
  camelCaseChat: { knownBy: ['promptTokens'], read: (usage) => chat(inSnakeCase(usage)) },
  anthropic: {
    knownBy: [
      'cache_read_input_tokens',
      'cache_creation_input_tokens',
      'server_tool_use',
      'iterations',
      'output_tokens_details.thinking_tokens',
    ],
    read: extractor('anthropic', 'default', 'input_tokens', 'output_tokens'),
  },
  responses: {
    knownBy: ['input_tokens', 'output_tokens'],
    read: extractor('openai', 'responses', 'input_tokens', 'output_tokens'),
  },
  gemini: { knownBy: ['promptTokenCount', 'candidatesTokenCount'], read: gemini },
  geminiInteractions: {
    knownBy: ['total_input_tokens', 'total_output_tokens'],
    read: (usage) => gemini(asGemini(usage)),
  },
  // Without a cache, Bedrock's usage is the same as the AI SDK's.
  bedrock: {
    knownBy: ['cacheReadInputTokens', 'cacheWriteInputTokens'],
    read: extractor('aws', 'default', 'inputTokens', 'outputTokens'),
  },
  cohere: { knownBy: ['billedUnits', 'billed_units'], read: (usage) => cohere(inSnakeCase(usage)) },
};

/** A count is the sum of its paths. */
const byPaths =
  (paths: { [Name in Count]?: string[] }): Format['read'] =>
  (usage) =>
    countsBy((name) => paths[name]?.reduce((sum, path) => sum + countAt(usage, path), 0));

/** What frameworks make of a provider's usage. The catalogue has no extractors for these. */
const FRAMEWORKS: Record<string, Format> = {
  aiSdkProvider: {
    knownBy: ['inputTokens.total', 'outputTokens.total'],
    read: byPaths({
      inputTokens: ['inputTokens.total'],
      outputTokens: ['outputTokens.total'],
      cacheReadTokens: ['inputTokens.cacheRead'],
      cacheWriteTokens: ['inputTokens.cacheWrite'],
      reasoningTokens: ['outputTokens.reasoning'],
    }),
  },
  aiSdkAndOpenAiAgents: {
    knownBy: ['inputTokenDetails', 'outputTokenDetails', 'inputTokensDetails', 'outputTokensDetails'],
    read: byPaths({
      inputTokens: ['inputTokens'],
      outputTokens: ['outputTokens'],
      cacheReadTokens: ['inputTokenDetails.cacheReadTokens', 'inputTokensDetails.cached_tokens'],
      cacheWriteTokens: ['inputTokenDetails.cacheWriteTokens', 'inputTokensDetails.cache_write_tokens'],
      reasoningTokens: ['outputTokenDetails.reasoningTokens', 'outputTokensDetails.reasoning_tokens'],
    }),
  },
  aiSdk5: {
    knownBy: ['inputTokens', 'outputTokens'],
    read: byPaths({
      inputTokens: ['inputTokens'],
      outputTokens: ['outputTokens'],
      cacheReadTokens: ['cachedInputTokens'],
      reasoningTokens: ['reasoningTokens'],
    }),
  },
  langChain: {
    knownBy: ['input_tokens', 'output_tokens'],
    read: byPaths({
      inputTokens: ['input_tokens'],
      outputTokens: ['output_tokens'],
      cacheReadTokens: ['input_token_details.cache_read'],
      cacheWriteTokens: ['input_token_details.cache_creation'],
      reasoningTokens: ['output_token_details.reasoning'],
      inputAudioTokens: ['input_token_details.audio'],
      inputImageTokens: ['input_token_details.image'],
      inputVideoTokens: ['input_token_details.video'],
      outputAudioTokens: ['output_token_details.audio'],
      outputImageTokens: ['output_token_details.image'],
      outputVideoTokens: ['output_token_details.video'],
    }),
  },
};

/** True for what a framework wrote under `key`. The rest is taken for a provider's own. */
export function isFrameworks(key: string, usage: Reported): boolean {
  if (key === 'usage_metadata' || 'input_token_details' in usage) return true;
  return ('inputTokens' in usage || 'outputTokens' in usage) && !applies(PROVIDERS.bedrock as Format, usage);
}

/** Undefined when the shape is not known, or its counts are not numbers. */
export function countsIn(usage: Reported, writtenBy: 'provider' | 'framework'): Counts | undefined {
  const format = Object.values(writtenBy === 'provider' ? PROVIDERS : FRAMEWORKS).find((one) => applies(one, usage));
  const counts = format && attempt(() => format.read(usage));
  return counts && withHiddenTokens(counts, usage.total_tokens ?? usage.totalTokens);
}

/** xAI, and Gemini through LangChain or its OpenAI endpoint, show thinking only in the total. It is billed as output. */
function withHiddenTokens(counts: Counts, total: unknown): Counts {
  const hidden = isCount(total) && totalTokens(counts) > 0 ? total - totalTokens(counts) : 0;
  if (hidden <= 0) return counts;
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = counts;
  // A wrapper that leaves the cache out of the input, as Anthropic and Bedrock do, still has it in the total.
  if (hidden === cacheReadTokens + cacheWriteTokens) return { ...counts, inputTokens: inputTokens + hidden };
  return { reasoningTokens: hidden, ...counts, outputTokens: outputTokens + hidden };
}

const applies = ({ knownBy }: Format, usage: Reported): boolean =>
  knownBy.some((path) => path.split('.').reduce((inner, key) => inner?.[key], usage) != null);

/** The OpenAI Agents SDK keeps details in a list, with one entry for each request. */
function countAt(usage: Reported, path: string): number {
  const [first = '', second] = path.split('.');
  const found = [usage[first]].flat().map((value) => (second ? value?.[second] : value));
  return found.filter(isCount).reduce((sum, count) => sum + count, 0);
}

function inSnakeCase(usage: Reported, depth = 2): Reported {
  return Object.fromEntries(
    Object.entries(usage).map(([name, value]) => [
      name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      depth > 1 && isObject(value) ? inSnakeCase(value, depth - 1) : value,
    ]),
  );
}

function asGemini(usage: Reported): Reported {
  const modalities = (list: Reported[] = []): Reported[] =>
    list.map(({ modality, tokens }) => ({ modality, tokenCount: tokens }));
  return {
    promptTokenCount: usage.total_input_tokens,
    candidatesTokenCount: usage.total_output_tokens,
    thoughtsTokenCount: usage.total_thought_tokens,
    cachedContentTokenCount: usage.total_cached_tokens,
    toolUsePromptTokenCount: usage.total_tool_use_tokens,
    promptTokensDetails: modalities(usage.input_tokens_by_modality),
    candidatesTokensDetails: modalities(usage.output_tokens_by_modality),
    cacheTokensDetails: modalities(usage.cached_tokens_by_modality),
    toolUsePromptTokensDetails: modalities(usage.tool_use_tokens_by_modality),
  };
}
