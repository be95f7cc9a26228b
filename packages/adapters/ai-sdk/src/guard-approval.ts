import { checkValue, is } from '@evenkeel/core';
import type { ToolApprovalStatus } from 'ai';
import { withApproval } from 'evenkeel/adapter';

interface ToolCall {
  toolName: string;
  toolCallId: string;
  input: unknown;
}

type Decide<Args extends unknown[]> = (...args: Args) => ToolApprovalStatus | PromiseLike<ToolApprovalStatus>;
type ForAllTools = Decide<[asked: { toolCall: ToolCall }]>;
type ForOneTool = Decide<[input: unknown, options: { toolCallId: string }]>;

/**
 * Wraps the SDK's `toolApproval` setting. Where that says `user-approval`, the run stops as `waiting` until it has an
 * answer, in place of completing with the request still open.
 */
export function guardApproval<const Setting extends object>(toolApproval: Setting): Setting {
  checkValue('guardApproval', 'toolApproval', toolApproval, is.either(is.object, is.fn));
  const given = toolApproval as ForAllTools | Record<string, ForOneTool | ToolApprovalStatus>;
  if (typeof given === 'function') {
    const decide: ForAllTools = async (asked) => settle(await given(asked), asked.toolCall);
    return decide as Setting;
  }
  const entries = Object.entries(given).map(([toolName, rule]): [string, ForOneTool] => [
    toolName,
    async (input, options) => {
      const status = typeof rule === 'function' ? await rule(input, options) : rule;
      return settle(status, { toolName, toolCallId: options.toolCallId, input });
    },
  ]);
  return Object.fromEntries(entries) as Setting;
}

async function settle(
  status: ToolApprovalStatus,
  { toolName, toolCallId, input }: ToolCall,
): Promise<ToolApprovalStatus> {
  const type = typeof status === 'object' ? status.type : status;
  if (type === 'denied') return status;
  const asks = type === 'user-approval';
  const refusal = await withApproval(
    { tool: toolName, callId: toolCallId, input },
    () => asks,
    async () => undefined,
  );
  if (refusal) return { type: 'denied', reason: refusal.errors[0]?.message };
  return asks ? 'approved' : status;
}
