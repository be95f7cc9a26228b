import { createOpenAI } from '@ai-sdk/openai';
import { type Driver, type Task, toolsWithSubAgent } from '@evenkeel/scenarios';
import { generateText, stepCountIs, streamText, tool } from 'ai';
import { guardModel, guardTools } from '../src/index.ts';

async function runAgent(task: Task): Promise<string> {
  const { keel } = task;
  const specs = toolsWithSubAgent(task, runAgent);
  const model = createOpenAI({ baseURL: task.baseUrl, apiKey: 'test' }).chat(task.model);
  const tools = Object.fromEntries(
    specs.map(({ name, input, run, needsApproval }) => [
      name,
      tool({ inputSchema: input, needsApproval, execute: async (args, { abortSignal }) => run(args, abortSignal) }),
    ]),
  );
  const guards = Object.fromEntries(specs.map(({ name, guard }) => [name, guard]));
  const settings = {
    model: keel ? guardModel(keel, model) : model,
    tools: keel ? guardTools(keel, tools, guards) : tools,
    prompt: task.prompt,
    stopWhen: stepCountIs(task.maxSteps),
    abortSignal: task.signal,
  };
  return task.stream ? streamText({ ...settings, onError() {} }).text : (await generateText(settings)).text;
}

export const driver: Driver = { name: 'AI SDK', url: import.meta.url, approval: true, run: runAgent };
