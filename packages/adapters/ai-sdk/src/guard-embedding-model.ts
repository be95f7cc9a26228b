import { checkValue, is } from '@evenkeel/core';
import type { EmbeddingModel } from 'ai';
import type { CallContext, CallSize, Keel } from 'evenkeel';
import { estimateEmbedding, MAX_TEXTS_PER_EMBEDDING_CALL, type ModelGuardOptions, modelGuard } from 'evenkeel/adapter';
import type { Model as LanguageModel } from './provider-types.ts';
import { defaultProvider } from './resolve-model.ts';

type AnyModel = Exclude<EmbeddingModel, string>;
type Model = Extract<AnyModel, Pick<LanguageModel, 'specificationVersion'>>;
type Result = Awaited<ReturnType<Model['doEmbed']>>;

/** What `estimate` is given: the texts, their provider's options, and the model's id. */
type Input = Omit<Parameters<Model['doEmbed']>[0], 'abortSignal' | 'headers'> & { model: string };

/** The options of `keel.model`. */
export type GuardEmbeddingModelOptions = ModelGuardOptions<AnyModel, Input, Result>;

const isModel = is.having("a provider's embedding model, or an id, such as 'openai/text-embedding-3-small'", 'doEmbed');

const estimate = ({ values }: Input): CallSize => estimateEmbedding(values);

function usage(reply: unknown): CallSize | undefined {
  const tokens = (reply as Result).usage?.tokens;
  return tokens ? { inputTokens: tokens } : undefined;
}

/** Guards an embedding model for `embed` and `embedMany`. Use it inside `keel.run`. */
export function guardEmbeddingModel(
  keel: Keel,
  modelOrId: AnyModel | string,
  options: GuardEmbeddingModelOptions = {},
): Model {
  const model = typeof modelOrId === 'string' ? lookUp(modelOrId) : modelOrId;
  checkValue('guardEmbeddingModel', 'model', model, isModel);
  const guard = modelGuard<AnyModel, Input>(
    keel,
    { estimate, ...options },
    { name: `${model.provider}:${model.modelId}`, idOf: ({ modelId }) => modelId, usage },
  );

  const guarded: Partial<Model> = {
    maxEmbeddingsPerCall: Promise.resolve(model.maxEmbeddingsPerCall).then((most) =>
      Math.min(most ?? Infinity, MAX_TEXTS_PER_EMBEDDING_CALL),
    ),

    async doEmbed({ abortSignal, headers, ...params }) {
      let live: Result | undefined;
      const attempt = async ({ model: _id, ...given }: Input, { signal }: CallContext, target = model) => {
        live = await (target as Model).doEmbed({ ...given, headers, abortSignal: signal });
        // The body repeats the vectors, and headers can hold cookies, so neither is saved.
        return { ...live, response: undefined };
      };
      const saved = await guard({ ...params, model: model.modelId }, attempt, abortSignal);
      // The providers of AI SDK 5 give no warnings, and later versions expect a list.
      return { ...saved, warnings: saved.warnings ?? [], response: live?.response };
    },
  };
  // AI SDK 5 has no middleware for embedding models, and later ones read some of a model's limits by symbols.
  const { specificationVersion, provider, modelId, supportsParallelCalls } = model as Model;
  return { ...model, specificationVersion, provider, modelId, supportsParallelCalls, ...guarded } as Model;
}

function lookUp(id: string): AnyModel {
  // AI SDK 5 has only the second name.
  const provider: { embeddingModel?(id: string): AnyModel; textEmbeddingModel?(id: string): AnyModel } =
    defaultProvider();
  return (provider.embeddingModel?.(id) ?? provider.textEmbeddingModel?.(id)) as AnyModel;
}
