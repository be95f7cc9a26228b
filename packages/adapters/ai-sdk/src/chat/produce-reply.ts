import {
  convertToModelMessages,
  type ModelMessage,
  readUIMessageStream,
  type UIMessage,
  type UIMessageChunk,
} from 'ai';
import { type FollowUp, toChunks, withFollowUp } from './follow-up.ts';
import { cleanHistory } from './history.ts';
import { append, type Chunk, contentOf, partsOf } from './parts.ts';
import { type Reply, type ReplyReader, readReply } from './read-reply.ts';
import { ReplyView, type Viewer } from './reply-view.ts';

export interface Producing extends ReplyReader {
  /** The reply's id. */
  id: string;
  history: UIMessage[];
  followUps: FollowUp[];
  respond(messages: ModelMessage[], uiMessages: UIMessage[]): Reply | PromiseLike<Reply>;
  onFinish?(reply: UIMessage): unknown;
  write(chunk: Chunk): void;
  viewer(): Promise<Viewer>;
}

/** Writes a reply from its start. It has a leg for the user's message, and one more for each follow-up of the client's. */
export async function produceReply(producing: Producing): Promise<void> {
  const { id, history, followUps, run, write, onFinish } = producing;
  let reply: UIMessage = { id, role: 'assistant', parts: [] };

  for (let leg = 0; leg <= followUps.length; leg++) {
    const messages = leg === 0 ? cleanHistory(history) : [...cleanHistory(history), reply];
    let isLive = false;
    // As a step, a finished leg does not run again, and neither do the unguarded tools in it.
    const chunks = await run.step('reply', async () => {
      isLive = true;
      const all: Chunk[] = [];
      const given = await producing.respond(await convertToModelMessages(messages), messages);
      for await (const chunk of readReply(given, producing)) {
        write(chunk);
        append(all, chunk);
      }
      return JSON.stringify(all);
    });
    if (!isLive) for (const chunk of JSON.parse(chunks)) write(chunk);

    const followUp = followUps[leg];
    if (followUp || onFinish) reply = await extend(reply, JSON.parse(chunks), producing);
    if (!followUp) break;
    for (const chunk of toChunks(reply, followUp)) write(chunk);
    reply = withFollowUp(reply, followUp);
  }
  await onFinish?.(reply);
}

/** The message that a client would have after these chunks. */
async function extend(before: UIMessage, chunks: Chunk[], { viewer }: Producing): Promise<UIMessage> {
  const view = new ReplyView(undefined, await viewer());
  const sent = [...view.take(chunks.map((piece) => ({ piece }))), ...view.close()] as UIMessageChunk[];
  let message = structuredClone(before);
  for await (message of readUIMessageStream({ message, stream: ReadableStream.from(sent), terminateOnError: true }));
  return { ...message, parts: contentOf(partsOf(message)) } as UIMessage;
}
