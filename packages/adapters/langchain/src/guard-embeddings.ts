import { checkValue, is } from '@evenkeel/core';
import type { EmbeddingsInterface } from '@langchain/core/embeddings';
import type { CallContext, CallSize, Keel } from 'evenkeel';
import {
  estimateEmbedding,
  MAX_TEXTS_PER_EMBEDDING_CALL,
  type ModelGuardOptions,
  modelGuard,
  warnOfClientRetries,
} from 'evenkeel/adapter';

/** What `estimate` is given. */
interface Input {
  model: string | undefined;
  kind: 'documents' | 'query';
  texts: string[];
}

/** The options of `keel.model`. A reply is the vectors of one batch. */
export type GuardEmbeddingsOptions = ModelGuardOptions<EmbeddingsInterface, Input, number[][]>;

/** What is read of an embedding model. None of it is in the interface that they all share. */
type Traits = EmbeddingsInterface & { model?: unknown; caller?: { maxRetries?: number } };

const idOf = ({ model }: Traits): string | undefined => (typeof model === 'string' ? model : undefined);

/** LangChain passes on no usage for embeddings, so this is also what they are charged. */
const estimate = ({ texts }: Input): CallSize => estimateEmbedding(texts);

/** Guards an embedding model, for a vector store or a retriever. Use it inside `keel.run`. */
export function guardEmbeddings(
  keel: Keel,
  embeddings: EmbeddingsInterface,
  options: GuardEmbeddingsOptions = {},
): EmbeddingsInterface {
  checkValue(
    'guardEmbeddings',
    'embeddings',
    embeddings,
    is.having('an embedding model', 'embedDocuments', 'embedQuery'),
  );
  const model = idOf(embeddings);
  const guard = modelGuard<EmbeddingsInterface, Input>(
    keel,
    { estimate, ...options },
    { name: model ?? 'embeddings', idOf },
  );

  async function attempt(
    { kind, texts }: Input,
    context: CallContext,
    target: Traits = embeddings,
  ): Promise<number[][]> {
    if (target.caller?.maxRetries !== 0) warnOfClientRetries(context, 'Make the embedding model with maxRetries: 0.');
    return kind === 'query' ? [await target.embedQuery(texts[0] as string)] : target.embedDocuments(texts);
  }

  return {
    embedQuery: async (text) => (await guard({ model, kind: 'query', texts: [text] }, attempt))[0] as number[],

    async embedDocuments(documents) {
      const vectors: number[][] = [];
      for (let start = 0; start < documents.length; start += MAX_TEXTS_PER_EMBEDDING_CALL) {
        const texts = documents.slice(start, start + MAX_TEXTS_PER_EMBEDDING_CALL);
        vectors.push(...(await guard({ model, kind: 'documents', texts }, attempt)));
      }
      return vectors;
    },
  };
}
