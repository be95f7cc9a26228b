// A local server that runs out of window in the middle of a reply says only that the reply reached its `length`.
import { read } from '@evenkeel/core';
import { readReply } from '../formats.ts';

/** A reply that the end of the context window cut off. In tokens, as the provider counts them. */
export interface FullWindow {
  input: number;
  output: number;
}

const INPUT = ['prompt_tokens', 'input_tokens', 'inputTokens'];
const OUTPUT = ['completion_tokens', 'output_tokens', 'outputTokens'];
/** Windows and default output limits are multiples of one of these. Servers may stop a token short. */
const ROUND = [256, 1_000];

const isRound = (tokens: number): boolean => ROUND.some((unit) => (tokens + 1) % unit <= 1);

function countIn(usage: unknown, names: string[]): number | undefined {
  const counts = names.flatMap((name) => [read(usage, name), read(usage, name, 'total')]);
  return counts.find((count) => typeof count === 'number');
}

/** Undefined unless it was the window that ended the reply, and not the request's `outputLimit` or the provider's. */
export function fullWindow(reply: unknown, outputLimit: number = Infinity): FullWindow | undefined {
  const usage = read(reply, 'usage') ?? read(reply, 'usage_metadata');
  const [input, output] = [countIn(usage, INPUT), countIn(usage, OUTPUT)];
  if (!input || output === undefined || output >= outputLimit || readReply(reply)?.finish !== 'length')
    return undefined;
  return isRound(input + output) && !isRound(output) ? { input, output } : undefined;
}
