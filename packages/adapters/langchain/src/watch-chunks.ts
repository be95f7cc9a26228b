import { randomUUID } from 'node:crypto';
import { BaseCallbackHandler, type CallbackHandlerMethods } from '@langchain/core/callbacks/base';
import { AIMessage, AIMessageChunk } from '@langchain/core/messages';
import type { ChatGeneration } from '@langchain/core/outputs';
import { ensureConfig, mergeConfigs, type RunnableConfig } from '@langchain/core/runnables';
import { wrapInvoke } from './wrap-invoke.ts';

export interface Watching {
  /** `hasReader`: the chunk also goes to whoever streams the agent. */
  onChunk(chunk: unknown, hasReader: boolean): void;
  /** The agent's stream gets the reply only once it is complete. */
  isWhole: boolean;
}

// What the handlers of `streamMode: 'messages'`, and of version 3 of `streamEvents`, say of themselves.
const READS_CHUNKS = 'lc_prefer_streaming';
const READS_EVENTS = 'lc_prefer_chat_model_stream_events';

function readers({ callbacks = [] }: RunnableConfig, ...flags: string[]): CallbackHandlerMethods[] {
  const handlers = Array.isArray(callbacks) ? callbacks : callbacks.handlers;
  return handlers.filter((handler) => flags.some((flag) => Reflect.get(handler, flag)));
}

/** The reason for a stream's end is only in `generationInfo`, which the whole message loses. */
const aboutOf = ({ message, generationInfo }: ChatGeneration): object => ({
  ...generationInfo,
  ...message.response_metadata,
});

/** Reports what a model streams as message chunks, in whichever of LangChain's three ways it comes. */
function watcher(report: (chunk: object) => void): BaseCallbackHandler {
  let hasBegun = false;
  let provider: unknown;
  const add = (chunk: object): void => {
    hasBegun = true;
    report(chunk);
  };
  const handler = BaseCallbackHandler.fromMethods({
    handleChatModelStart(_model, _messages, _run, _parent, _params, _tags, metadata): void {
      provider = metadata?.ls_provider;
    },
    handleLLMNewToken(token, _index, _run, _parent, _tags, fields): void {
      const chunk = fields?.chunk;
      add(
        chunk && 'message' in chunk
          ? { ...chunk.message, response_metadata: aboutOf(chunk) }
          : new AIMessageChunk(token),
      );
    },
    handleChatModelStreamEvent(event): void {
      const [reason, usage] = event.event === 'message-finish' ? [event.finishReason, event.usage] : [];
      const about = { model_provider: provider, finish_reason: reason };
      const delta = event.event === 'content-block-delta' ? event.delta : undefined;
      if (!delta) add({ ...new AIMessageChunk(''), response_metadata: about, usage_metadata: usage });
      else if (delta.type === 'text-delta') add(new AIMessageChunk(delta.text));
      else if (delta.type === 'reasoning-delta') add(new AIMessageChunk(delta.reasoning));
      else add(new AIMessageChunk({ content: '', tool_call_chunks: [{ index: 0, args: '' }] }));
    },
    handleLLMEnd({ generations }): void {
      const last = generations[0]?.[0] as ChatGeneration | undefined;
      if (!hasBegun || !last?.message) return;
      const { message } = last;
      add({ ...new AIMessageChunk(''), response_metadata: aboutOf(last), complete: message });
    },
  });
  handler.awaitHandlers = true;
  return handler;
}

/** A model that reports its chunks. When an agent is streamed, `invoke` reads the model's stream by itself. */
export function withWatcher<Model extends object>(model: Model, { onChunk, isWhole }: Watching): Model {
  return wrapInvoke(model, (invoke) => (input, given) => {
    const config = ensureConfig(given);
    const hasReader = !isWhole && readers(config, READS_CHUNKS, READS_EVENTS).length > 0;
    const added = { callbacks: [watcher((chunk) => onChunk(chunk, hasReader))], tags: isWhole ? ['nostream'] : [] };
    return invoke(input, mergeConfigs(config, added));
  });
}

/** Shows a reply that was held back. A reader of chunks gets it from the node's output, but one of events does not. */
export async function showHeld(message: unknown): Promise<void> {
  const config = ensureConfig();
  if (!AIMessage.isInstance(message)) return;
  // LangGraph's `pushMessage` names no run, and the reader then loses the message's text.
  const run = randomUUID();
  for (const reader of readers(config, READS_EVENTS)) {
    await reader.handleChatModelStart?.(message.toJSON(), [], run, undefined, undefined, config.tags, config.metadata);
    await reader.handleLLMEnd?.({ generations: [[{ text: message.text, message } as ChatGeneration]] }, run);
  }
}
