import { guessTokens } from '@evenkeel/budget/layer';

/** A call's vectors are saved as one value, of at most 32 MiB. This many fit with 4,096 dimensions each. */
export const MAX_TEXTS_PER_EMBEDDING_CALL = 256;

/** What to hold for a call that embeds `texts`. */
export const estimateEmbedding = (texts: readonly string[]): { inputTokens: number } => ({
  inputTokens: guessTokens(texts),
});
