import { attempt, isObject } from '@evenkeel/core';
import { type Count, type Counts, countsBy, isCount, totalTokens } from './token-usage.ts';

/** A usage object, as a provider or a framework wrote it. */
// biome-ignore lint/suspicious/noExplicitAny: it may hold anything, and each value is checked where it is used
export type Reported = Record<string, any>;

interface Format {
  /** The format applies if any of these is present. */
  knownBy: string[];
  read(usage: Reported): Counts | undefined;
}

/** A count is the sum of its paths. The usage is unreadable if one of `totals` is there and is not a count. */
const byPaths =
  (paths: { [Name in Count]?: string[] }, ...totals: string[]): Format['read'] =>
  (usage) =>
    totals.every((name) => isCount(usage[name] ?? 0))
      ? countsBy((name) => paths[name]?.reduce((sum, path) => sum + countAt(usage, path), 0))
      : undefined;

// The price catalogue can read the providers' formats too, but counting tokens must not load it. A test compares the two.

const openAi = (input: string, output: string): Format['read'] =>
  byPaths(
    {
      inputTokens: [input],
      outputTokens: [output],
      cacheReadTokens: [`${input}_details.cached_tokens`],
      cacheWriteTokens: [`${input}_details.cache_write_tokens`],
      reasoningTokens: [`${output}_details.reasoning_tokens`],
      inputAudioTokens: ['prompt_tokens_details.audio_tokens'],
      outputAudioTokens: ['completion_tokens_details.audio_tokens'],
    },
    input,
    output,
  );
const chat = openAi('prompt_tokens', 'completion_tokens');
const responses = openAi('input_tokens', 'output_tokens');

const anthropic = byPaths(
  {
    inputTokens: ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens'],
    outputTokens: ['output_tokens'],
    cacheReadTokens: ['cache_read_input_tokens'],
    cacheWriteTokens: ['cache_creation_input_tokens'],
    cacheWrite1hTokens: ['cache_creation.ephemeral_1h_input_tokens'],
    reasoningTokens: ['output_tokens_details.thinking_tokens'],
    webSearches: ['server_tool_use.web_search_requests'],
  },
  'input_tokens',
  'output_tokens',
);

const bedrock = byPaths(
  {
    inputTokens: ['inputTokens', 'cacheReadInputTokens', 'cacheWriteInputTokens'],
    outputTokens: ['outputTokens'],
    cacheReadTokens: ['cacheReadInputTokens'],
    cacheWriteTokens: ['cacheWriteInputTokens'],
    cacheWrite1hTokens: ['cacheDetails.inputTokens.1h'],
  },
  'inputTokens',
  'outputTokens',
);

/** Gemini bills a document's pages as images. */
const [AUDIO, IMAGE, VIDEO] = [['audio'], ['image', 'document'], ['video']];
const inModality = (modalities: string[], ...lists: string[]): string[] =>
  lists.flatMap((list) => modalities.map((modality) => `${list}TokensDetails.tokenCount.${modality}`));
const gemini = byPaths({
  inputTokens: ['promptTokenCount', 'toolUsePromptTokenCount'],
  outputTokens: ['candidatesTokenCount', 'thoughtsTokenCount'],
  cacheReadTokens: ['cachedContentTokenCount'],
  cacheReadAudioTokens: inModality(AUDIO, 'cache'),
  cacheReadImageTokens: inModality(IMAGE, 'cache'),
  reasoningTokens: ['thoughtsTokenCount'],
  inputAudioTokens: inModality(AUDIO, 'prompt', 'toolUsePrompt'),
  inputImageTokens: inModality(IMAGE, 'prompt', 'toolUsePrompt'),
  inputVideoTokens: inModality(VIDEO, 'prompt', 'toolUsePrompt'),
  outputAudioTokens: inModality(AUDIO, 'candidates'),
  outputImageTokens: inModality(IMAGE, 'candidates'),
  outputVideoTokens: inModality(VIDEO, 'candidates'),
});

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
    read: anthropic,
  },
  responses: {
    knownBy: ['input_tokens', 'output_tokens'],
    read: responses,
  },
  gemini: { knownBy: ['promptTokenCount', 'candidatesTokenCount'], read: gemini },
  geminiInteractions: {
    knownBy: ['total_input_tokens', 'total_output_tokens'],
    read: (usage) => gemini(asGemini(usage)),
  },
  // Without a cache, Bedrock's usage is the same as the AI SDK's.
  bedrock: {
    knownBy: ['cacheReadInputTokens', 'cacheWriteInputTokens'],
    read: bedrock,
  },
  cohere: { knownBy: ['billedUnits', 'billed_units'], read: (usage) => responses(inSnakeCase(usage).billed_units) },
};

/** What frameworks make of a provider's usage. */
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

/**
 * Details may be in a list. The OpenAI Agents SDK has one entry for each request, and all of them count. Gemini and
 * Bedrock have one for each modality or lifetime, which the path's third part names.
 */
function countAt(usage: Reported, path: string): number {
  const [first = '', second, kind] = path.split('.');
  const entries = [usage[first]]
    .flat()
    .filter((one) => !kind || String(one?.modality ?? one?.ttl).toLowerCase() === kind);
  const found = entries.map((value) => (second ? value?.[second] : value));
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
