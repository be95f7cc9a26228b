import { forCaller, forLayers } from './endings.ts';
import type { StreamPart } from './provider-types.ts';
import type { StreamReport } from './stream-failure.ts';

/** Throws an error part, so that one which comes before any output can be retried. */
export async function* throwingErrors(parts: AsyncIterable<StreamPart>): AsyncGenerator<StreamPart> {
  let isFirst = true;
  for await (const part of parts) {
    if (part.type === 'error') throw part.error;
    // The check of a reply knows the SDK's streams by this part, which a provider may leave out.
    if (isFirst && part.type !== 'stream-start') yield { type: 'stream-start', warnings: [] };
    isFirst = false;
    yield part.type === 'finish' ? forLayers(part) : part;
  }
}

/**
 * Older providers drop a tool call whose arguments are not JSON, and the loop would end with no answer. This passes the
 * call on, as newer ones do, so that the SDK tells the model what was wrong.
 */
export async function* closingCalls(parts: AsyncIterable<StreamPart>): AsyncGenerator<StreamPart> {
  const open = new Map<string, { toolName: string; input: string }>();
  for await (const part of parts) {
    if (part.type === 'tool-input-start' && !part.providerExecuted)
      open.set(part.id, { toolName: part.toolName, input: '' });
    if (part.type === 'tool-call') open.delete(part.toolCallId);
    const call = part.type === 'tool-input-delta' && open.get(part.id);
    if (call) call.input += part.delta;
    if (part.type === 'finish' && part.finishReason.unified === 'tool-calls')
      for (const [toolCallId, rest] of open) yield { type: 'tool-call', toolCallId, ...rest };
    yield part;
  }
}

/**
 * No tool may start, or pause the run for an approval, before the stream's end, which is when the reply is saved. The
 * SDK does one or the other on a `tool-call` or on `finish`, so those parts wait, with what follows them.
 */
export async function* finishingLast(
  specificationVersion: string,
  parts: AsyncIterable<StreamPart>,
  report: StreamReport,
): AsyncGenerator<StreamPart> {
  const held: StreamPart[] = [];
  let finish: StreamPart | undefined;
  try {
    for await (const part of parts) {
      const isCall = part.type === 'tool-call' && !part.providerExecuted;
      if (part.type === 'finish') finish = forCaller(specificationVersion, part);
      else if (isCall || (held.length > 0 && !part.type.startsWith('tool-input-'))) held.push(part);
      else yield part;
    }
  } catch (error) {
    return yield* report.failed(error, true);
  }
  report.succeeded(held.length > 0);
  yield* held;
  if (finish) yield finish;
}
