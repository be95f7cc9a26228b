import { is } from '@evenkeel/core';
import type { Rule, Suggestions } from '@evenkeel/errors';
import type { Reporting } from './events.ts';

/** What each alternative or part is given. */
export interface FallbackContext {
  /** The caller's signal, if it gave one. */
  signal?: AbortSignal;
}

/** What `withFallback` and `gather` both take. */
export interface SharedOptions extends Reporting {
  /** Names the whole call in the advice to the model. Default for `withFallback`: the first alternative's name. */
  component?: string;
  /** Your own rules for classifying failures. */
  rules?: readonly Rule[];
  /** Overrides or translates the advice to the model. */
  suggestions?: Suggestions;
}

export const SHARED_CHECKS = {
  component: is.text,
  rules: is.array,
  suggestions: is.object,
  clock: is.clock,
  onEvent: is.fn,
};
