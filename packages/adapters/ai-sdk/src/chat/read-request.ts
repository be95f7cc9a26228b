import { is, isObject, readText } from '@evenkeel/core';
import type { UIMessage } from 'ai';
import { BadChatRequest, type Intent } from './engine.ts';

/** What `useChat` posts. */
export interface Posted {
  chat: string;
  messages: UIMessage[];
  /** The user's message to answer, or the reply to go on with. */
  subject: UIMessage;
  intent: Intent;
  answers: Record<string, unknown>;
  /** The fields that the app has added. */
  body: Record<string, unknown>;
}

const bad = (problem: string): BadChatRequest => new BadChatRequest(400, problem);

export async function readPosted(request: Request, maxBytes: number): Promise<Posted> {
  // A page on another site can post any other type with the user's cookies, and without asking first.
  if (!/^application\/json\s*(?:;|$)/i.test(request.headers.get('content-type') ?? ''))
    throw new BadChatRequest(415, 'The request must have the content type application/json.');
  const json = await readJson(request, maxBytes);
  if (!is.object.accepts(json)) throw bad('The request must be a JSON object.');
  const { id, message, messages = message && [message], trigger, messageId, answers = {}, ...body } = Object(json);
  if (!Array.isArray(messages) || messages.length === 0) throw bad('messages must be a list that is not empty.');
  for (const [index, one] of messages.entries()) checkMessage(one, `messages[${index}]`);
  if (!is.object.accepts(answers)) throw bad('answers must be an object.');
  const regenerate = trigger === 'regenerate-message';
  const named = !regenerate && messageId && messages.findLast((one) => one.id === messageId);
  const subject = named?.role === 'assistant' ? named : messages.at(-1);
  // An edit names its message, and may leave the text as it was.
  const intent = regenerate ? 'regenerate' : named ? 'return' : 'send';
  return { chat: id, messages, subject, intent, answers, body };
}

function checkMessage(message: unknown, name: string): void {
  const { role, parts } = Object(message);
  if (role === 'system') throw bad(`${name} is a system message. Set the instructions on the server.`);
  if (role !== 'user' && role !== 'assistant') throw bad(`${name} must have the role user or assistant.`);
  if (!Array.isArray(parts) || !parts.every((part) => isObject(part) && readText(part, 'type')))
    throw bad(`${name} must have a list of parts, each with a type.`);
  if (parts.some(({ type, text }) => type === 'text' && typeof text !== 'string'))
    throw bad(`${name} has a text part with no text.`);
}

async function readJson(request: Request, maxBytes: number): Promise<unknown> {
  const tooLarge = new BadChatRequest(413, `The request is over the limit of ${maxBytes} bytes.`);
  if (Number(request.headers.get('content-length')) > maxBytes) throw tooLarge;
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller): void {
      bytes += piece.byteLength;
      if (bytes > maxBytes) throw tooLarge;
      controller.enqueue(piece);
    },
  });
  if (request.bodyUsed)
    throw new TypeError("chatRoute: the request's body has been read. Read request.clone() instead.");
  try {
    const json: unknown = await new Response(request.body?.pipeThrough(limit)).json();
    // What is nested too deeply to be written again could not be saved.
    JSON.stringify(json);
    return json;
  } catch {
    throw bytes > maxBytes ? tooLarge : bad('The request is not valid JSON, or is nested too deeply.');
  }
}

/** The chat's id in the URL that `useChat` reconnects to. */
export function chatInUrl(request: Request): string {
  const [, id] = /\/([^/]+)\/stream\/?$/.exec(new URL(request.url).pathname) ?? [];
  if (!id) throw new BadChatRequest(404, "The URL must end in the chat's id and /stream.");
  try {
    return decodeURIComponent(id);
  } catch {
    throw bad("The chat's id in the URL is not properly encoded.");
  }
}
