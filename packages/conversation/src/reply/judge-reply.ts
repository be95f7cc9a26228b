import { AgentError, attempt, read, readText } from '@evenkeel/core';
import { classify } from '@evenkeel/errors';
import { type CallPart, isWire, type Reply } from '../format.ts';
import { readReply } from '../formats.ts';
import { hasResults, lastMessage, locate, textOf } from '../request/conversation.ts';
import { resultText } from '../request/size.ts';
import { isProviderWrite, offeredNames } from '../tools.ts';
import { repeatedPiece } from './repetition.ts';

/** What is wrong with a reply. The list of kinds may grow. */
export interface Fault {
  fault: 'empty' | 'cut_call' | 'malformed_call' | 'unknown_tool' | 'repetition';
  /** For people. */
  message: string;
  /** For the model, with the request that asks again. */
  note: string;
}

const MOST_NAMES_LISTED = 40;
/** A request with so small a limit warms a cache or checks a key, and expects no answer. */
const TOKEN_LIMIT_OF_A_PROBE = 16;

const fault = (kind: Fault['fault'], what: string, advice: string): Fault => ({
  fault: kind,
  message: `The reply ${what}.`,
  note: `[Your last reply was discarded because it ${what}. ${advice}]`,
});

export const REPETITION: Fault = fault(
  'repetition',
  'repeated itself without end',
  'Answer again, and say each thing once.',
);
/** The provider answered with an error in place of a reply that it could not parse. */
export const UNREADABLE: Fault = fault('malformed_call', 'could not be read', 'Answer again, and keep to the format.');
const EMPTY = fault('empty', 'was empty', 'Answer now, or call a tool.');

const isJson = (args: unknown): boolean => typeof args !== 'string' || attempt(() => JSON.parse(args)) !== undefined;
const named = ({ name = '' }: CallPart): string => JSON.stringify(name.slice(0, 80));

/** Whether the request shows that the reply is meant to repeat `piece`: it quotes the run, or is short and names it. */
export function isAskedFor(request: unknown, piece: string): boolean {
  const parts = attempt(() => lastMessage(request)?.parts) ?? [];
  const text = textOf(parts) + parts.map((part) => (part.is === 'result' ? resultText(part.content) : '')).join('');
  const [longest = piece] = (piece + piece).match(/[\p{L}\p{N}]+/gu)?.sort((a, b) => b.length - a.length) ?? [];
  if (text.includes(piece.repeat(3))) return true;
  // The piece may start anywhere in what is repeated, so its first and last words may be halves of one.
  const words =
    piece
      .repeat(3)
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(1, -1) ?? [];
  const isQuoted = words.length > 0 && words.every((word) => text.includes(word));
  return text.length < 1_000 && (isQuoted || (/\b\d{2,}\b/.test(text) && text.includes(longest)));
}

export function outputLimitOf(request: unknown): number {
  const given = isWire(request) ? { ...request.config, ...request } : {};
  return (
    given.max_tokens ?? given.max_completion_tokens ?? given.max_output_tokens ?? given.maxOutputTokens ?? Infinity
  );
}

function mayBeEmpty({ finish, rawFinish }: Reply, request: unknown): boolean {
  if (finish !== 'stop' && finish !== 'length') return true;
  if (outputLimitOf(request) <= TOKEN_LIMIT_OF_A_PROBE) return true;
  // Claude may have nothing to add to a tool's result, or to the start of an answer that it was given.
  const last = rawFinish === 'end_turn' ? lastMessage(request) : undefined;
  return last !== undefined && (hasResults(last) || last.role === 'assistant');
}

function callFault(reply: NonNullable<ReturnType<typeof readReply>>, request: unknown): Fault | undefined {
  const { parts, finish, reports = [] } = reply;
  const calls = parts.filter((part): part is CallPart => part.is === 'call' && !part.byProvider);
  const last = calls.at(-1);
  // Arguments that a provider has parsed may be only the start of them.
  const isWhole = typeof last?.args === 'string' && last.args !== '{}' && !last.isFreeform && isJson(last.args);
  if (finish === 'length' && last && last === parts.at(-1) && !isWhole)
    return fault(
      'cut_call',
      `reached the output limit within a call of ${named(last)}`,
      'Make a shorter call, or several.',
    );
  if (finish === 'bad_call')
    return fault('malformed_call', 'had a tool call that could not be read', 'Make the call again.');

  const malformed = calls.find(({ args, isFreeform }) => !isFreeform && args !== '' && !isJson(args));
  if (malformed && !reports.includes('malformed_call'))
    return fault(
      'malformed_call',
      `called ${named(malformed)} with arguments that are not valid JSON`,
      'Make the call again.',
    );
  const offered = calls.length > 0 && !reports.includes('unknown_tool') ? offeredNames(request) : undefined;
  const unknown =
    offered && calls.find(({ name = '' }) => !offered.some((one) => name === one || name.endsWith(`.${one}`)));
  if (!unknown) return undefined;
  const advice =
    offered.length > MOST_NAMES_LISTED
      ? 'Use only the tools on offer.'
      : `The tools are: ${offered.join(', ') || 'none'}.`;
  return fault('unknown_tool', `called ${named(unknown)}, which is not a tool`, advice);
}

/** The provider's own failure, where it came with a 200 in place of a reply. */
export function failureIn(given: unknown, request: unknown): AgentError | undefined {
  const reply = readReply(given);
  const error = read(given, 'error') ?? read(given, 'choices', '0', 'error');
  // A relay may send an error's body alone.
  const isFailure = reply ? reply.finish === 'broken' : readText(error, 'message') && locate(request);
  if (!isFailure || reply?.parts.some(isProviderWrite)) return undefined;
  return error
    ? classify({ error })
    : new AgentError('The provider failed before its reply was complete.', { reason: 'server' });
}

/**
 * What is wrong with a model's whole reply, if asking again may put it right. Undefined for a good reply, an unknown
 * shape, a fault that the framework reports to the model, and a reply in which the provider ran a tool that can write.
 */
export function judgeReply(given: unknown, request?: unknown): Fault | undefined {
  return attempt(() => {
    const reply = readReply(given);
    if (!reply || reply.parts.some(isProviderWrite)) return undefined;
    const text = textOf(reply.parts);
    const isBlank = !/\S/.test(text) && reply.parts.every(({ is }) => is === 'text' || is === 'thinking');
    if (isBlank && !mayBeEmpty(reply, request)) return EMPTY;
    return repeatedPiece(text, (piece) => isAskedFor(request, piece)) ? REPETITION : callFault(reply, request);
  });
}
