import { createOpenAI } from '@ai-sdk/openai';
import { toolsWithSubAgent } from '@evenkeel/scenarios';
import { guardModel, guardTools } from '../../src/index.ts';

// Mastra reads this as it loads.
process.env.MASTRA_TELEMETRY_DISABLED = '1';
const { Agent } = await import('@mastra/core/agent');
const { noopLogger } = await import('@mastra/core/logger');
export const { createTool } = await import('@mastra/core/tools');

export function agentWith(settings) {
  const agent = new Agent({ id: 'agent', name: 'agent', instructions: 'Help.', ...settings });
  agent.__setLogger(noopLogger);
  return agent;
}

async function runAgent(task) {
  const { keel } = task;
  const specs = toolsWithSubAgent(task, runAgent);
  const model = createOpenAI({ baseURL: task.baseUrl, apiKey: 'test' }).chat(task.model);
  const tools = Object.fromEntries(
    specs.map(({ name, input, run, needsApproval }) => {
      const execute = async (args, { abortSignal }) => run(args, abortSignal);
      return [
        name,
        Object.assign(createTool({ id: name, description: name, inputSchema: input, execute }), { needsApproval }),
      ];
    }),
  );
  const guards = Object.fromEntries(specs.map(({ name, guard }) => [name, guard]));
  const agent = agentWith({
    model: keel ? guardModel(keel, model) : model,
    tools: keel ? guardTools(keel, tools, guards) : tools,
  });
  const result = await agent[task.stream ? 'stream' : 'generate'](task.prompt, {
    maxSteps: task.maxSteps,
    abortSignal: task.signal,
  });
  return result.text;
}

export const driver = { name: 'Mastra', url: import.meta.url, approval: true, run: runAgent };
