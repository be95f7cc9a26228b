import { createOpenAI } from '@ai-sdk/openai';
import { type Driver, type Task, toolsWithSubAgent } from '@evenkeel/scenarios';
import { generateText, type ModelMessage, stepCountIs, streamText, tool } from 'ai';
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
    model: keel ? guardModel(keel, model, task.modelOptions) : model,
    tools: keel ? guardTools(keel, tools, guards) : tools,
    // Each wait is twice the last, from 2 seconds.
    maxRetries: 8,
    stopWhen: stepCountIs(task.maxSteps),
    abortSignal: task.signal,
  };

  async function runFrom(messages: ModelMessage[]): Promise<string> {
    const result = task.stream
      ? streamText({ ...settings, messages, streamRetries: task.streamRetries, onError() {} })
      : await generateText({ ...settings, messages });
    const text = await result.text;
    const requests = (await result.content).filter((part) => part.type === 'tool-approval-request');
    if (requests.length === 0) return text;
    task.onApproval?.();
    const content = requests.map(({ approvalId }) => ({ type: 'tool-approval-response', approvalId, approved: true }));
    const said = (await result.responseMessages) ?? (await result.response).messages;
    return runFrom([...messages, ...said, { role: 'tool', content } as ModelMessage]);
  }
  return runFrom([{ role: 'user', content: task.prompt }]);
}

export const driver: Driver = {
  name: 'AI SDK',
  url: import.meta.url,
  approval: true,
  withPrompt: (text) => (input) => ({ ...input, prompt: [{ role: 'user', content: [{ type: 'text', text }] }] }),
  run: runAgent,
};
