import { DefaultChatTransport } from 'ai';
import type { Chunk } from './parts.ts';

/** `useChat` fails on a chunk or a field that it does not know, and some came with a patch release of the SDK. */
const SAMPLES = {
  canReset: { type: 'reset-step' },
  canAsk: { type: 'tool-approval-request', approvalId: 'a', toolCallId: 'a' },
  canSayWhy: { type: 'tool-approval-request', approvalId: 'a', toolCallId: 'a', reason: 'a' },
  canAnswer: { type: 'tool-approval-response', approvalId: 'a', approved: false },
};

export type ClientFeatures = Record<keyof typeof SAMPLES, boolean>;

let known: ClientFeatures | undefined;

/** Shows the chunk to the installed SDK's own reader. Nothing is sent anywhere. */
async function isRead(chunk: Chunk): Promise<boolean> {
  const fetch = async (): Promise<Response> => new Response(`data: ${JSON.stringify(chunk)}\n\n`);
  const stream = await new DefaultChatTransport({ fetch }).reconnectToStream({ chatId: 'sample' });
  const [read] = await Promise.allSettled([stream?.pipeTo(new WritableStream())]);
  return read.status === 'fulfilled';
}

/** What a client can read, if it has the same version of the SDK as the server. */
export async function clientFeatures(): Promise<ClientFeatures> {
  known ??= Object.fromEntries(
    await Promise.all(Object.entries(SAMPLES).map(async ([name, chunk]) => [name, await isRead(chunk)])),
  );
  return known as ClientFeatures;
}
