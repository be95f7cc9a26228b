import type { Driver, Task, TaskTool } from '@evenkeel/scenarios';
import { Agent, OpenAIProvider, Runner, setTracingDisabled, type Tool, tool } from '@openai/agents';
import { guardAgentTool, guardProvider, guardTool } from '../src/index.ts';

setTracingDisabled(true);

async function runAgent(task: Task): Promise<string> {
  const { keel, subAgent, model, signal, maxSteps: maxTurns } = task;
  const toTool = ({ name, input, run, needsApproval, guard }: TaskTool): Tool => {
    const definition = {
      name,
      description: name,
      parameters: input,
      needsApproval,
      execute: (args: Record<string, unknown>, _context?: unknown, details?: { signal?: AbortSignal }) =>
        run(args, details?.signal),
    };
    return keel ? guardTool(keel, definition, guard) : tool(definition);
  };
  const tools = task.tools.map(toTool);
  if (subAgent) {
    const inner = new Agent({ name: subAgent.name, model, tools: subAgent.tools.map(toTool) });
    const asTool = inner.asTool({ runOptions: { maxTurns } });
    tools.push(keel ? guardAgentTool(asTool) : asTool);
  }

  const provider = new OpenAIProvider({ baseURL: task.baseUrl, apiKey: 'test', useResponses: false });
  const runner = new Runner({
    modelProvider: keel ? guardProvider(keel, provider, task.modelOptions) : provider,
    tracingDisabled: true,
  });
  const agent = new Agent({ name: 'main', model, tools });
  if (!task.stream) return (await runner.run(agent, task.prompt, { maxTurns, signal })).finalOutput ?? '';
  const result = await runner.run(agent, task.prompt, { maxTurns, signal, stream: true });
  let text = '';
  for await (const piece of result.toTextStream()) text += piece;
  await result.completed;
  return text;
}

export const driver: Driver = {
  name: 'OpenAI Agents',
  url: import.meta.url,
  approval: true,
  withPrompt: (prompt) => (given) => ({ ...given, input: prompt }),
  run: runAgent,
};
