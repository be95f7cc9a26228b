import { checkOptions, is } from '@evenkeel/core';
import type { RequestFormat, Wire } from '../format.ts';
import { compact } from './compact.ts';
import { formatOf, locate, type Message, read } from './conversation.ts';
import { type Flaw, repair, withoutBrokenArguments, withoutSignatures } from './repair.ts';
import { headAndTail, shortenResults } from './shorten.ts';
import { sum, tokensBeside, tokensOf } from './size.ts';

export const DEFAULT_MAX_RESULT_TOKENS = 25_000;

/** One thing that was changed in a request. The list of kinds may grow. */
export interface Mend {
  mend: Flaw | 'shortened' | 'compacted' | 'thinking_removed' | 'broken_arguments';
  message: string;
}

export interface MendOptions {
  /** The most tokens to send of one tool result. A longer one is cut to its head and tail. Default: 25,000. */
  maxResultTokens?: number;
  /** The most tokens to send. A longer conversation loses its oldest turns. Default: no limit. */
  maxTokens?: number;
  /**
   * The names of tools that change nothing. A dropped call of any other tool leaves a line, so that the model does not
   * make it again.
   */
  reads?: Iterable<string>;
  /** Also mend what only some providers refuse: empty messages, an id that two turns share, and arguments that are not JSON. */
  strict?: boolean;
  /** Take the model's reasoning out of this many messages, from the start. Default: 0. */
  unsign?: number;
}

export interface Mended<Request> {
  /** The request that was given, if nothing was changed. */
  request: Request;
  mends: Mend[];
  /** An estimate of its size, which is above `maxTokens` if it cannot fit. 0 for an unknown shape. */
  tokens: number;
}

/** A mended request that can still be given a summary of the messages that it lost. */
export interface Draft extends Omit<Mended<unknown>, 'request'> {
  dropped: Message[];
  summaryTokens: number;
  request(summary?: string): unknown;
}

const WORDS: Record<Flaw, string> = {
  missing_result: 'A tool call had no result, so the model was told that its outcome is unknown.',
  misplaced_result: 'A tool result was moved to follow its call.',
  stray_result: 'A tool result had no call, so it was sent as text.',
  duplicate_id: 'Tool calls shared an id, so the later ones were given new ids.',
  empty_message: 'Empty content was left out.',
};

const CHECKS = {
  maxResultTokens: is.positive,
  maxTokens: is.positive,
  reads: is.check('a list of names', (value) => typeof value === 'object' && Symbol.iterator in Object(value)),
  strict: is.boolean,
  unsign: is.integer(0),
};

export const unchanged = (given: unknown, tokens: number): Draft => ({
  mends: [],
  tokens,
  dropped: [],
  summaryTokens: 0,
  request: () => given,
});

export function draftRequest(given: unknown, options: MendOptions, isSummarized = false): Draft {
  const { maxResultTokens = DEFAULT_MAX_RESULT_TOKENS, maxTokens = Infinity, strict = false, unsign = 0 } = options;
  const found = locate(given);
  const format = found && formatOf(found.key, found.list);
  if (!format) return unchanged(given, 0);

  const mends: Mend[] = [];
  const original = found.list.map((raw) => read(format, raw));
  const short = shortenResults(format, original, maxResultTokens);
  if (short.some((message, index) => message !== original[index]))
    mends.push({ mend: 'shortened', message: `A tool result was cut to ${maxResultTokens} tokens.` });
  if (unsign > 0)
    mends.push({ mend: 'thinking_removed', message: 'Reasoning that the provider refused was left out.' });

  const parsable = strict ? withoutBrokenArguments(format, short) : short;
  if (parsable.some((message, index) => message !== short[index]))
    mends.push({
      mend: 'broken_arguments',
      message: 'A tool call had arguments that are not a JSON object, so it was sent with none.',
    });

  const isContinued = continues(format, given, found.list);
  const { messages, flaws } = repair(format, withoutSignatures(format, parsable, unsign), {
    isThorough: strict,
    isContinued,
  });
  for (const flaw of flaws) mends.push({ mend: flaw, message: WORDS[flaw] });

  const beside = tokensBeside(given);
  const tokens = beside + sum(messages.map(tokensOf));
  const write = (list: Message[]): unknown => (mends.length > 0 ? found.with(list.map(({ raw }) => raw)) : given);
  if (tokens <= maxTokens) return { ...unchanged(given, tokens), mends, request: () => write(messages) };

  const reads = new Set(options.reads);
  const room = Math.max(1, maxTokens - beside);
  const fitted = compact(format, messages, { maxTokens: room, isRead: (name) => reads.has(name), isSummarized });
  const { dropped, summaryTokens } = fitted;
  if (beside + fitted.tokens < tokens) {
    const message = `The conversation was cut from about ${tokens} tokens to ${beside + fitted.tokens}, and lost ${dropped.length} messages.`;
    mends.push({ mend: 'compacted', message });
  }
  const request = (summary?: string): unknown => write(fitted.messages(summary && headAndTail(summary, summaryTokens)));
  return { mends, tokens: beside + fitted.tokens, dropped, summaryTokens, request };
}

export const continues = (format: RequestFormat, request: unknown, list: readonly Wire[]): boolean =>
  format.isContinued?.(request as Wire, list) ?? false;

/**
 * A copy of a model request that its provider will accept: oversize tool results are shortened, calls and results are
 * matched, and old turns are dropped to fit `maxTokens`. An unknown shape is left alone.
 *
 * @example await openai.chat.completions.create(mendRequest(request, { maxTokens: 100_000 }).request);
 */
export function mendRequest<Request>(request: Request, options: MendOptions = {}): Mended<Request> {
  checkOptions('mendRequest', options, CHECKS);
  const { mends, tokens, request: write } = draftRequest(request, options);
  return { request: write() as Request, mends, tokens };
}
