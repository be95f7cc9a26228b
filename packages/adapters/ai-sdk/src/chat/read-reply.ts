import { attempt, type ErrorReason, PermanentError, read, readText } from '@evenkeel/core';
import type { UIMessageChunk } from 'ai';
import type { ChatLines, Run } from 'evenkeel';
import { withResetSteps } from '../restarts.ts';
import { MODEL, notedError } from './masked-errors.ts';
import type { Chunk } from './parts.ts';

/** The result of `streamText` or of an agent's `stream`, or a stream of UI message chunks. */
export type Reply = { toUIMessageStream(): ReadableStream<unknown> } | ReadableStream<UIMessageChunk>;

export interface ReplyReader {
  run: Run;
  line(name: keyof ChatLines): string;
  sendToolErrors: boolean;
}

const REFUSED = 'A person refused this call';

/** The chunks of what `respond` returned, with no error's own text. A failure is thrown, so that the run does not complete. */
export async function* readReply(reply: Reply, { run, line, sendToolErrors }: ReplyReader): AsyncGenerator<Chunk> {
  const errors = new Map<string, unknown>();
  const onError = (error: unknown): string => {
    const text = readText(error, 'message') ?? String(error);
    errors.set(text, error);
    return text;
  };
  const convert = read(reply, 'toUIMessageStream');
  const stream = typeof convert === 'function' ? convert.call(reply, { onError }) : reply;
  if (!(stream instanceof ReadableStream)) {
    const problem = 'chatRoute: respond must return the result of streamText, or a stream of UI message chunks.';
    throw new PermanentError(`${problem} Leave out toUIMessageStreamResponse().`, { reason: 'bug' });
  }

  for await (const chunk of withResetSteps(stream) as ReadableStream<Chunk>) {
    const { type, toolCallId, errorText = '' } = chunk;
    if (type === 'error') throw errors.get(errorText) ?? notedError(MODEL) ?? new Error(errorText);
    if (type === 'abort') throw new DOMException('The reply was aborted.', 'AbortError');
    if (type === 'reset-step') yield { type, notice: { type: 'restarted', message: line('restarted') } };
    // A provider's own tool reports an error as data, which that provider wants back unchanged.
    else if (!/^tool-(?:input|output)-error$/.test(type) || chunk.providerExecuted) yield chunk;
    else {
      // The text of a `ToolFailedError` is its outcome.
      const outcome = readText(notedError(`${toolCallId}`), 'message') ?? errorText;
      const failure = attempt(() => JSON.parse(outcome).errors[0] as { reason: ErrorReason; message: string });
      const reason = type === 'tool-input-error' ? 'invalid_input' : failure?.reason;
      if (readText(failure, 'message')?.startsWith(REFUSED)) yield { type: 'tool-output-denied', toolCallId };
      // A call that the run's stop interrupted has not failed: it waits, or a resume makes it again.
      else if (reason || !run.signal.aborted)
        yield sendToolErrors ? chunk : { ...chunk, errorText: line(reason ?? 'unknown') };
    }
  }
}
