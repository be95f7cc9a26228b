import * as kit from '@evenkeel/adapter-kit';
import type { Keel } from './keel.ts';
import type { Run, RunOptions } from './run-types.ts';

type TurnRunOptions = Pick<RunOptions, 'budget' | 'goal' | 'loop' | 'tenant'>;

/** The options that every kind of chat route takes. */
export type ChatOptions = kit.TurnOptions<TurnRunOptions>;

export type ChatTurnsOptions<Input> = kit.ChatTurnsOptions<Input, Run, TurnRunOptions>;

/**
 * Serves any streamed `Response` as a turn of a chat, which a client can repeat, regenerate, leave and join again.
 *
 * @example
 * const turns = chatTurns(keel, { respond: ({ input }: { input: string }) => new Response(answerTo(input)) });
 * const response = await turns.send({ user, chat, message, input: 'Where is my order?' });
 */
export function chatTurns<Input>(keel: Keel, options: ChatTurnsOptions<Input>): kit.ChatTurns<Input> {
  return kit.chatTurns(keel, options as kit.ChatTurnsOptions<Input>);
}
