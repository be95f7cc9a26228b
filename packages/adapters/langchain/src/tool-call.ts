import { type MessageContent, type ToolCall, ToolMessage } from '@langchain/core/messages';
import { ToolInputParsingException } from '@langchain/core/tools';
import { type Command, isCommand, isGraphBubbleUp } from '@langchain/langgraph';
import { type CallContext, type Keel, type Outcome, PermanentError } from 'evenkeel';
import { runAround, type ToolGuard, type ToolGuardOptions, toolGuard } from 'evenkeel/adapter';
import { ToolInvocationError } from 'langchain';
import { codec } from './codec.ts';
import { stopToAnswer } from './stops.ts';

/** The options of `keel.tool`, by tool name. A tool that is left out is a `write`. `false` leaves a tool as it is. */
// biome-ignore lint/suspicious/noExplicitAny: LangChain's tools come as a list, so a name says nothing of the input's type
export type GuardToolsOptions = Record<string, ToolGuardOptions<any> | false>;

export type ToolAnswer = ToolMessage | Command;

export function guardFor(keel: Keel, name: string, options: ToolGuardOptions | undefined): ToolGuard {
  return toolGuard(keel, name, options, { codec, passThrough: isGraphBubbleUp });
}

/** Invokes a tool under its guard. Every failure and stop becomes a message, so that no call is left unanswered. */
export async function answerToolCall(
  guard: ToolGuard,
  call: ToolCall,
  invoke: (signal: AbortSignal) => Promise<unknown>,
  signal: AbortSignal | undefined,
): Promise<ToolAnswer> {
  try {
    return toAnswer(call, await guard(call.args, (context) => attempt(invoke, context).then(toData), signal));
  } catch (thrown) {
    // The call that causes a stop, and those that it cuts off, reject with errors of their own.
    const stop = isGraphBubbleUp(thrown) ? undefined : runAround(call.name).signal.reason;
    const { stopReason: reason, message } = await stopToAnswer(stop ?? thrown);
    const content = JSON.stringify({ status: 'stopped', reason, message });
    return new ToolMessage({ ...addressOf(call), status: 'error', content });
  }
}

/** One attempt. Input that fails the tool's schema is `invalid_input`, which shows that a write did nothing. */
export async function attempt(
  invoke: (signal: AbortSignal) => Promise<unknown>,
  { signal }: CallContext,
): Promise<unknown> {
  try {
    return await invoke(signal);
  } catch (thrown) {
    const cause = ToolInvocationError.isInstance(thrown) ? thrown.toolError : thrown;
    throw cause instanceof ToolInputParsingException ? new PermanentError(cause.message, { cause }) : thrown;
  }
}

/** A message's content, or the message if it holds more. The call's id is left out, or no two results would be alike. */
function toData(answer: unknown): unknown {
  if (!ToolMessage.isInstance(answer)) return answer;
  const { content, artifact, status } = answer;
  if (artifact === undefined && status !== 'error') return content;
  return new ToolMessage({ content, artifact, status, tool_call_id: '' });
}

const addressOf = ({ id = '', name }: ToolCall): { tool_call_id: string; name: string } => ({ tool_call_id: id, name });

export function toAnswer(call: ToolCall, outcome: Outcome): ToolAnswer {
  if (outcome.status === 'failed')
    return new ToolMessage({ ...addressOf(call), status: 'error', content: JSON.stringify(outcome) });
  const { data, ...note } = outcome;
  if (isCommand(data)) return data;
  const { content, artifact, status = 'success' } = ToolMessage.isInstance(data) ? data : { content: data };
  return new ToolMessage({ ...addressOf(call), status, artifact, content: toContent(content, note) });
}

/** The tool's own content, unless there is a loop nudge or word of a fallback to go with it. */
function toContent(data: unknown, note: Pick<Outcome, 'status' | 'suggestion'>): MessageContent {
  const isBlocks = Array.isArray(data) && data.length > 0 && data.every((block) => typeof block?.type === 'string');
  if (isBlocks) return note.suggestion ? [...data, { type: 'text', text: JSON.stringify(note) }] : data;
  if (note.suggestion) return JSON.stringify({ ...note, data });
  return typeof data === 'string' ? data : (JSON.stringify(data) ?? '');
}
