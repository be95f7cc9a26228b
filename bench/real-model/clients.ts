import { createKeel, type KeelOptions } from 'evenkeel';
import OpenAI, { type ClientOptions } from 'openai';
import type { Chat, Request, Task } from './tasks.ts';

export interface Connection extends Pick<ClientOptions, 'baseURL' | 'fetch'> {
  timeoutMs: number | undefined;
  onEvent: KeelOptions['onEvent'];
}

export interface Ending {
  isFinished: boolean;
  /** What evenkeel charged. */
  tokens?: number;
}

/** Rejects if the task ends with an error or a stop. */
export type Client = (task: Task, streams: boolean) => Promise<Ending>;

const MODEL = 'local';
const plain = (request: Request): OpenAI.ChatCompletionCreateParamsNonStreaming => ({ ...request, model: MODEL });
const streamed = (request: Request): OpenAI.ChatCompletionCreateParamsStreaming => ({
  ...plain(request),
  stream: true,
  stream_options: { include_usage: true },
});

/** With its default of three attempts. */
function sdkAlone({ baseURL, fetch, timeoutMs }: Connection): Client {
  const { completions } = new OpenAI({ baseURL, fetch, apiKey: 'none', timeout: timeoutMs }).chat;
  return async (task, streams) => ({
    isFinished: await task((request) =>
      streams ? completions.stream(streamed(request)).finalChatCompletion() : completions.create(plain(request)),
    ),
  });
}

function guarded({ baseURL, fetch, timeoutMs, onEvent }: Connection, heal: KeelOptions['heal']): Client {
  const { completions } = new OpenAI({ baseURL, fetch, apiKey: 'none', maxRetries: 0 }).chat;
  const keel = createKeel({ heal, onEvent });
  const model = keel.model(
    'chat',
    async (request: OpenAI.ChatCompletionCreateParams, { signal }) =>
      request.stream ? completions.stream(request, { signal }) : completions.create(request, { signal }),
    { timeoutMs },
  );
  return async (task, streams) => {
    const chat: Chat = async (request) => {
      const reply = await model(streams ? streamed(request) : plain(request));
      return 'finalChatCompletion' in reply ? reply.finalChatCompletion() : reply;
    };
    const result = await keel.run({}, () => task(chat));
    if (result.status === 'stopped') throw new Error(`Stopped as ${result.reason}: ${result.message}`);
    return { isFinished: result.value, tokens: result.usage.tokens };
  };
}

export const CLIENTS = {
  sdk: sdkAlone,
  'no-heal': (connection: Connection): Client => guarded(connection, false),
  heal: (connection: Connection): Client => guarded(connection, { stream: 'whole' }),
};
