import { atEachSite, healAt, is, isHeal, type Layer, type Site } from '@evenkeel/core';

/** The fields of `heal` that concern a model's requests and replies. */
export interface MendSettings {
  /**
   * `whole` buffers a stream until its reply is complete, so that any failure can be retried. `live` passes each chunk
   * on at once. Default: `live`.
   */
  stream?: 'live' | 'whole';
  /** The most tokens to send of one tool result. A longer one is cut to its head and tail. Default: 25,000. */
  maxResultTokens?: number;
  /** The model's context window. Default: what the price catalogue lists, or what a refusal names. */
  contextTokens?: number;
  /** Summarises the turns that no longer fit. Call a guarded model in it, so that the summary is saved and charged. */
  summarize?: (prompt: string, context: { signal: AbortSignal }) => string | Promise<string>;
}

export interface StallOptions {
  /**
   * How long a model's stream may be silent before it fails. Default: `timeoutMs` with `heal`, and otherwise no limit.
   */
  stallMs?: number;
}

const heal = isHeal({
  stream: is.oneOf('live', 'whole'),
  maxResultTokens: is.positive,
  contextTokens: is.positive,
  summarize: is.fn,
});

export const HEAL_OPTIONS: Layer['options'] = { keel: { heal }, ...atEachSite({ heal }) };

export const mendingAt = (site: Site): MendSettings | false => site.kind === 'model' && healAt<MendSettings>(site);
