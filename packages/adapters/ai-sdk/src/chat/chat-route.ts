import { checkValue, is } from '@evenkeel/core';
import {
  convertToModelMessages,
  type ModelMessage,
  UI_MESSAGE_STREAM_HEADERS,
  type UIDataTypes,
  type UIMessage,
  type UITools,
} from 'ai';
import type { ChatKey, ChatNotice, ChatOptions, Keel, Run } from 'evenkeel';
import { clientFeatures } from './client-features.ts';
import { BadChatRequest, type Reading, Turns } from './engine.ts';
import { approvalsIn, type FollowUp, followUpIn } from './follow-up.ts';
import { cleanHistory } from './history.ts';
import { type Chunk, hasStopped, partsOf } from './parts.ts';
import { produceReply } from './produce-reply.ts';
import type { Reply } from './read-reply.ts';
import { chatInUrl, readPosted } from './read-request.ts';
import { ReplyView, type Viewer } from './reply-view.ts';

/** A message whose parts include evenkeel's `data-notice`. Give it to `useChat` as its type. */
export type ChatMessage<
  Metadata = unknown,
  Data extends UIDataTypes = Record<never, never>,
  Tools extends UITools = UITools,
> = UIMessage<Metadata, Data & { notice: ChatNotice }, Tools>;

/** What `respond` is given. */
export interface ChatTurn extends ChatKey {
  /** The conversation, ready for `streamText`. */
  messages: ModelMessage[];
  /** The same before `convertToModelMessages`, for calling that with options of your own. */
  uiMessages: UIMessage[];
  /** The fields that the client added to the request. They are saved with the turn, and are not checked. */
  body: Record<string, unknown>;
  /** The request that started or resumed the run. Its body has been read. */
  request: Request;
  run: Run;
}

export interface ChatRouteOptions extends ChatOptions {
  /** The id of the user who is signed in. Without one, the request gets a 401. */
  user(request: Request): string | null | undefined | PromiseLike<string | null | undefined>;
  /** Returns the result of `streamText` or an agent's `stream`, or a stream of UI chunks. It runs again on each resume. */
  respond(turn: ChatTurn): Reply | PromiseLike<Reply>;
  /** Gets the conversation with its finished reply, to save. It may get the same reply again. Default: none. */
  onFinish?(chat: ChatKey & { messages: UIMessage[] }): unknown;
  /** A larger request gets a 413. Default: 10 MiB. */
  maxBodyBytes?: number;
  /** Send the client a failed tool's error as the model saw it, in place of a friendly line. Default: false. */
  sendToolErrors?: boolean;
}

export interface ChatRoute {
  /** Answers a message, regenerates, or goes on after an approval or a client's tool. */
  POST(request: Request): Promise<Response>;
  /** At `…/:chat/stream`: the chat's latest reply from its start, live or finished. 204 if it has none. */
  GET(request: Request): Promise<Response>;
  /** At `…/:chat/stream`: stops the chat's latest reply. */
  DELETE(request: Request): Promise<Response>;
  /** The conversation up to the user's latest message, for a page's first render. `resume` then brings the reply. */
  messages<Message extends UIMessage = ChatMessage>(chat: ChatKey): Promise<Message[]>;
}

interface Input {
  messages: UIMessage[];
  body: Record<string, unknown>;
}

const DEFAULT_MAX_BODY_BYTES = 10 * 1024 * 1024;

const CHECKS = {
  user: is.required(is.fn),
  respond: is.required(is.fn),
  onFinish: is.fn,
  maxBodyBytes: is.positive,
  sendToolErrors: is.boolean,
};

/**
 * The route behind `useChat`. Each turn is a run, which a client can repeat, regenerate, leave, join again and approve.
 *
 * @example
 * export const { POST, GET, DELETE } = chatRoute(keel, {
 *   user: (request) => signedInUserId(request),
 *   respond: ({ messages }) => streamText({ model, tools, messages, stopWhen: stepCountIs(20), onError() {} }),
 * });
 */
export function chatRoute(keel: Keel, options: ChatRouteOptions): ChatRoute {
  const turns = new Turns<Input, Chunk>('chatRoute', keel, options, CHECKS);
  const { maxBodyBytes = DEFAULT_MAX_BODY_BYTES, sendToolErrors = false, onFinish } = options;
  const line: Viewer['line'] = (name) => turns.line(name);
  const isGuarded = (tool: string): boolean => keel.usableTools().includes(tool);
  const viewer = async (): Promise<Viewer> => ({ ...(await clientFeatures()), line, isGuarded });

  const visit = (request: Request): Parameters<typeof turns.join>[1] => ({
    signal: request.signal,
    produce: ({ id, user, chat, input: { messages: history, body }, followUps }, run, write) =>
      produceReply({
        id,
        history,
        followUps: followUps as FollowUp[],
        run: run as Run,
        write,
        sendToolErrors,
        line,
        viewer,
        respond: (messages, uiMessages) =>
          options.respond({ user, chat, messages, uiMessages, body: structuredClone(body), request, run: run as Run }),
        onFinish: onFinish && ((reply) => onFinish({ user, chat, messages: [...history, reply] })),
      }),
  });

  const signedIn =
    (handle: (user: string, request: Request) => Promise<Response | undefined>) =>
    (request: Request): Promise<Response> =>
      turns.serve(async () => {
        const user = await options.user(request);
        if (user === undefined || user === null || user === '') throw new BadChatRequest(401, 'Please sign in.');
        checkValue('chatRoute', 'the result of user()', user, is.string);
        return handle(user, request);
      });
  const stream = async (reading: Reading<Chunk> | undefined, reply?: UIMessage): Promise<Response | undefined> =>
    reading && toResponse(reading, new ReplyView(reply, await viewer()));

  return {
    POST: signedIn(async (user, request) => {
      const { chat, messages, subject, intent, answers, body } = await readPosted(request, maxBodyBytes);
      if (subject.role === 'user') {
        await checkConvertible(messages);
        return stream(
          await turns.send({ user, chat, message: subject.id }, { messages, body }, intent, visit(request)),
        );
      }
      const given = {
        attempt: String(subject.id),
        answers: approvalsIn(subject, answers),
        resumes: hasStopped(partsOf(subject)),
        followUp: (chunks: Chunk[]) => (Object.keys(answers).length > 0 ? undefined : followUpIn(subject, chunks)),
      };
      return stream(await turns.goOn({ user, chat }, given, visit(request)), subject);
    }),
    GET: signedIn(async (user, request) =>
      stream(await turns.join({ user, chat: chatInUrl(request) }, visit(request))),
    ),
    DELETE: signedIn((user, request) => turns.stop({ user, chat: chatInUrl(request) })),
    messages: async (chat) => ((await turns.latestInput(chat))?.messages ?? []) as never,
  };
}

async function checkConvertible(messages: UIMessage[]): Promise<void> {
  try {
    await convertToModelMessages(cleanHistory(messages));
  } catch {
    throw new BadChatRequest(400, 'The messages have a part that the AI SDK cannot read.');
  }
}

function toResponse({ id, batches, toBody }: Reading<Chunk>, view: ReplyView): Response {
  const toEvents = (chunks: Chunk[]): string => chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
  async function* events(): AsyncGenerator<string> {
    yield toEvents(view.open(id));
    for await (const batch of batches) yield toEvents(view.take(batch)) || ': still going\n\n';
    yield `${toEvents(view.close())}data: [DONE]\n\n`;
  }
  return new Response(toBody(events()), { headers: UI_MESSAGE_STREAM_HEADERS });
}
