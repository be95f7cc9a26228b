import { isObject } from '@evenkeel/core';
import type { JSONValue, Tool } from 'ai';
import type { Outcome } from 'evenkeel';
import { currentBody, type RunningBody } from 'evenkeel/adapter';
import type { Prompt } from './provider-types.ts';

type ToModelOutput = NonNullable<Tool['toModelOutput']>;
type ToolResult = Parameters<ToModelOutput>[0];
type ModelOutput = Awaited<ReturnType<ToModelOutput>>;

/** All of an outcome but its data: a loop nudge, or word that a fallback answered. */
export type Note = Pick<Outcome, 'status' | 'suggestion'>;

/** By the input object, which the SDK hands to both `execute` and `toModelOutput`, so that a note goes when its call does. */
const byInput = new WeakMap<object, Note>();
/** Each body's notes that no `toModelOutput` has taken, by the id of their tool call. */
const untaken = new WeakMap<RunningBody, Map<string, Note>>();

/** Keeps the note on a call's result, if it has one, until the model is shown that result. */
export function keepNote(input: unknown, toolCallId: string, note: Note): void {
  const body = currentBody() as RunningBody;
  // Some providers use an id again.
  untaken.get(body)?.delete(toolCallId);
  if (!note.suggestion) return;
  byInput.set(Object(input), note);
  untaken.set(body, (untaken.get(body) ?? new Map<string, Note>()).set(toolCallId, note));
}

/** What the model is shown of a tool's result: the same as without evenkeel, unless there is a note. */
export function toModelOutput(tool: Tool, result: ToolResult): ModelOutput | PromiseLike<ModelOutput> {
  // AI SDK 5 and Mastra pass the bare output, which does not say whose it is. There, `withNotes` adds the note.
  if (!isObject(result) || !['toolCallId', 'input', 'output'].every((key) => key in result))
    return tool.toModelOutput ? tool.toModelOutput(result) : usualOutput(result);
  untaken.get(currentBody() as RunningBody)?.delete(result.toolCallId);
  return Promise.resolve(tool.toModelOutput?.(result)).then((own) =>
    noted(own ?? usualOutput(result.output), byInput.get(result.input)),
  );
}

/** Adds each note that is still untaken to the latest result with its id. */
export function withNotes(prompt: Prompt): Prompt {
  const notes = new Map(untaken.get(currentBody() as RunningBody));
  if (notes.size === 0) return prompt;
  const latestFirst = prompt.toReversed().map((message) => {
    if (message.role !== 'tool') return message;
    const content = message.content.map((part) => {
      if (part.type !== 'tool-result') return part;
      const output = noted(part.output as ModelOutput, notes.get(part.toolCallId)) as typeof part.output;
      notes.delete(part.toolCallId);
      return { ...part, output };
    });
    return { ...message, content };
  });
  return latestFirst.reverse();
}

function noted(output: ModelOutput, note: Note | undefined): ModelOutput {
  if (!note) return output;
  if (output.type === 'content')
    return { ...output, value: [...output.value, { type: 'text', text: JSON.stringify(note) }] };
  if (output.type !== 'text' && output.type !== 'json') return output;
  return { ...output, type: 'json', value: { ...note, data: output.value } };
}

/** What the SDK does for a tool that has no `toModelOutput`. */
function usualOutput(output: unknown): ModelOutput {
  if (typeof output === 'string') return { type: 'text', value: output };
  return { type: 'json', value: JSON.parse(JSON.stringify(output) ?? 'null') as JSONValue };
}
