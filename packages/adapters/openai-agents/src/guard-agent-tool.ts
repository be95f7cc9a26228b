import { checkOptions, checkValue, is } from '@evenkeel/core';
import type { FunctionTool } from '@openai/agents';
import { AgentError, type AgentOptions } from 'evenkeel';
import { runAround } from 'evenkeel/adapter';
import { onceApproved } from './approvals.ts';
import { watchingStreamSignal } from './streamed-abort.ts';
import { withInvoke } from './tool-call.ts';

export type GuardAgentToolOptions = Pick<AgentOptions, 'budget' | 'goal' | 'loop'>;

type AgentTool = Pick<FunctionTool, 'name'> &
  Record<'invoke' | 'needsApproval', (...args: never[]) => Promise<unknown>>;

/**
 * A sub-agent gives no text when the SDK has paused it for an approval of its own, such as a hosted tool's. A saved result
 * would hide that pause from a resume, and a cancellation is not saved.
 */
const MAY_BE_INTERRUPTED = new AgentError('The sub-agent has paused.', { reason: 'cancelled' });

/**
 * Makes the result of `agent.asTool()` a sub-agent of the run, with its own loop history and a share of the budget.
 * When its own limit or loop stops it, the calling agent is told so and goes on.
 */
export function guardAgentTool<Tool extends AgentTool>(tool: Tool, options: GuardAgentToolOptions = {}): Tool {
  checkValue('guardAgentTool', 'tool', tool, is.having('the result of agent.asTool()', 'invoke', 'needsApproval'));
  checkOptions('guardAgentTool', options, {
    budget: is.object,
    goal: is.string,
    loop: is.either(is.object, is.oneOf(false)),
  });
  const { name, invoke, needsApproval } = tool as unknown as FunctionTool;

  const asSubAgent = async (
    args: unknown,
    ...[context, input, details]: Parameters<typeof invoke>
  ): Promise<unknown> => {
    const run = runAround(name);
    const body = async (): Promise<unknown> => {
      const output = await invoke(context, input, details);
      details?.signal?.throwIfAborted();
      if (output === '') throw MAY_BE_INTERRUPTED;
      return output;
    };
    const result = await run.agent(name, { ...options, key: input }, body).catch((thrown) => {
      if (thrown !== MAY_BE_INTERRUPTED) throw thrown;
    });
    if (!result) return '';
    const output =
      result.status === 'completed'
        ? result.value
        : JSON.stringify({ status: 'stopped', reason: result.reason, message: result.message });
    const nudge = await run.checkLoop({ tool: name, args, result: output, ok: result.status === 'completed' });
    return nudge ? `${output}\n\n${nudge}` : output;
  };
  const ifApproved: FunctionTool['invoke'] = async (context, input, details) => {
    const args = JSON.parse(input);
    const call = async (): Promise<{ output: unknown }> => ({
      output: await asSubAgent(args, context, input, details),
    });
    const result = await onceApproved({ name, needsApproval }, context, args, details, call);
    return 'output' in result ? result.output : JSON.stringify(result);
  };
  return withInvoke(tool, (...call) => watchingStreamSignal(() => ifApproved(...call)));
}
