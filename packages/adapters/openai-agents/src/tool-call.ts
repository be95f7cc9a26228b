// What `guardTool` and `guardTools` share.
import { type FunctionTool, tool } from '@openai/agents';
import type { Keel, Outcome } from 'evenkeel';
import { plainDataCodec, type ToolGuard, type ToolGuardOptions, toolGuard } from 'evenkeel/adapter';
import { notingAgents } from './approvals.ts';
import { keepingContext } from './context-changes.ts';
import { isControlFlow } from './control-flow.ts';
import { watchingStreamSignal } from './streamed-abort.ts';

export type Details = Parameters<FunctionTool['invoke']>[2];

/** The kinds of result that the SDK sends as they are, and not as JSON. */
const OUTPUT_TYPES: unknown[] = ['text', 'image', 'file'];

/** The `invoke` of each guarded tool, so that none is guarded twice. It outlives a copy, such as `toolNamespace` makes. */
export const guardedInvokes: WeakSet<object> = new WeakSet();

export function guardFor(keel: Keel, name: string, options: ToolGuardOptions | undefined): ToolGuard {
  const guard = toolGuard(keel, name, options, { passThrough: isControlFlow, codec: plainDataCodec });
  return (...call) => watchingStreamSignal(() => guard(...call));
}

/** The SDK keeps settings in fields that a spread would drop, such as the model provider that a sub-agent inherits. */
export function copyWith<Source extends object | undefined>(source: Source, changes: object): NonNullable<Source> {
  const fields = [source ?? {}, changes].map((one) => Object.getOwnPropertyDescriptors(one));
  return Object.defineProperties({}, Object.assign({}, ...fields)) as NonNullable<Source>;
}

/** The SDK knows its own fixed policies. Under any other, it pauses for approval when the arguments are not JSON. */
const NEVER_ASK = tool({
  name: 'none',
  description: '',
  parameters: { type: 'object', properties: {}, required: [], additionalProperties: false },
  execute: () => '',
}).needsApproval;

/** The tool with `invoke` in place of its own. That asks for any approval, so the SDK must not. */
export function withInvoke<Tool extends object>(original: Tool, invoke: FunctionTool['invoke']): Tool {
  const invokeKeepingContext: FunctionTool['invoke'] = (context, input, details) =>
    keepingContext((original as FunctionTool).name, context?.context, details?.toolCall?.callId, () =>
      invoke(context, input, details),
    );
  guardedInvokes.add(invokeKeepingContext);
  return copyWith(original, {
    invoke: invokeKeepingContext,
    needsApproval: NEVER_ASK,
    isEnabled: notingAgents(original as FunctionTool),
  });
}

/** A tool's data as it is, unless there is a loop nudge or word of a fallback to go with it. */
export function withNote({ data, ...note }: Exclude<Outcome, { status: 'failed' }>): unknown {
  if (!note.suggestion) return data;
  const parts = [data].flat() as ({ type?: unknown } | null)[];
  const isSentAsItIs = parts.length > 0 && parts.every((part) => OUTPUT_TYPES.includes(part?.type));
  return isSentAsItIs ? [...parts, { type: 'text', text: JSON.stringify(note) }] : JSON.stringify({ ...note, data });
}
