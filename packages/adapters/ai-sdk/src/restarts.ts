// With `streamRetries`, the SDK asks again after a stream has failed, and drops the failed attempt from its result. It
// does not tell a UI, which would show the text twice. So the new attempt starts with a mark, which becomes `reset-step`.
import { canonical } from '@evenkeel/core';
import type { UIMessageChunk } from 'ai';
import { runAround } from 'evenkeel/adapter';
import type { Prompt, StreamPart } from './provider-types.ts';

/** The id of a text that is empty, and that the SDK therefore keeps out of the conversation. */
const MARK = 'evenkeel-restart';

/** The prompts whose streams have failed, by the signal of the run's body or step that asked. */
const failed = new WeakMap<AbortSignal, Set<string>>();

const keyOf = (prompt: Prompt): string => canonical([prompt.length, prompt.at(-1)]);

/** The same parts, with a mark if the last stream for this prompt failed. */
export function markingRestart(prompt: Prompt, parts: AsyncIterable<StreamPart>): AsyncGenerator<StreamPart> {
  const { signal } = runAround('model');
  let isRestart = failed.get(signal)?.delete(keyOf(prompt));
  return (async function* () {
    try {
      for await (const part of parts) {
        yield part;
        if (isRestart) yield* [{ type: 'text-start', id: MARK } as const, { type: 'text-end', id: MARK } as const];
        isRestart = false;
      }
    } catch (error) {
      failed.set(signal, (failed.get(signal) ?? new Set<string>()).add(keyOf(prompt)));
      throw error;
    }
  })();
}

/**
 * Makes a UI take back what it has shown of a reply that failed, when `streamRetries` asks for it again.
 *
 * @example withResetSteps(streamText({ model, prompt, streamRetries: 2 }).toUIMessageStream())
 */
export function withResetSteps<Chunk extends UIMessageChunk>(chunks: ReadableStream<Chunk>): ReadableStream<Chunk> {
  const transform = (chunk: Chunk, controller: TransformStreamDefaultController<Chunk>): void => {
    if (!('id' in chunk) || chunk.id !== MARK) controller.enqueue(chunk);
    else if (chunk.type === 'text-start') controller.enqueue({ type: 'reset-step' } as Chunk);
  };
  return chunks.pipeThrough(new TransformStream<Chunk, Chunk>({ transform }));
}
