import type { Agent, FunctionTool, RunContext } from '@openai/agents';
import { withApproval } from 'evenkeel/adapter';

type Details = Parameters<FunctionTool['invoke']>[2];

/** By tool name, the agents that have been offered it in a run of the SDK. A call does not say whose it is. */
const offeredTo = new WeakMap<RunContext, Map<string, Set<Agent>>>();

/** The tool's own `isEnabled`, which the SDK asks on each turn, with the agent. */
export function notingAgents(tool: FunctionTool): FunctionTool['isEnabled'] {
  return async (context, agent) => {
    const byTool = offeredTo.get(context) ?? new Map<string, Set<Agent>>();
    offeredTo.set(context, byTool.set(tool.name, (byTool.get(tool.name) ?? new Set()).add(agent)));
    return tool.isEnabled?.(context, agent) ?? true;
  };
}

/** Whether `RunState.approve` has been called for this call, or with `alwaysApprove` for its tool and agent. */
function isApproved(name: string, context: RunContext, details: Details): boolean {
  const { callId, namespace } = details?.toolCall ?? {};
  const toolName = namespace ? `${namespace}.${name}` : name;
  const agents = [...(offeredTo.get(context)?.get(name) ?? [])];
  // A standing approval for one agent must not serve another's call. The SDK takes `agent`, though its types leave it out.
  const questions = agents.map((agent) => ({ toolName, callId: callId ?? '', agent }));
  return questions.length > 0 && questions.every((question) => context.isToolApproved(question));
}

/** Makes `call`, after a person's approval if it needs one that the SDK's own state does not have. */
export function onceApproved<Result>(
  { name, needsApproval }: Pick<FunctionTool, 'name' | 'needsApproval'>,
  context: RunContext,
  input: unknown,
  details: Details,
  call: () => Promise<Result>,
): ReturnType<typeof withApproval<Result>> {
  if (isApproved(name, context, details)) return call();
  const callId = details?.toolCall?.callId;
  const policy = (): Promise<boolean> => needsApproval(context, input as string, callId);
  return withApproval({ tool: name, callId: callId ?? 'call', input }, policy, call);
}
