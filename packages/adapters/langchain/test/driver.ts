import './no-tracing.ts';
import { type Driver, type Task, toolsWithSubAgent } from '@evenkeel/scenarios';
import type { RunnableConfig } from '@langchain/core/runnables';
import { MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import { createAgent, HumanMessage, humanInTheLoopMiddleware, tool } from 'langchain';
import { guardMiddleware, runThread } from '../src/index.ts';

async function runAgent(task: Task): Promise<string> {
  const { keel } = task;
  const specs = toolsWithSubAgent(task, runAgent);
  const interruptOn = Object.fromEntries(specs.filter((spec) => spec.needsApproval).map(({ name }) => [name, true]));
  const asks = Object.keys(interruptOn).length > 0;
  const guards = Object.fromEntries(specs.map(({ name, guard }) => [name, guard]));
  const agent = createAgent({
    model: new ChatOpenAI({ model: task.model, apiKey: 'test', configuration: { baseURL: task.baseUrl } }),
    tools: specs.map(({ name, input, run }) => tool((args, { signal }) => run(args, signal), { name, schema: input })),
    middleware: [
      ...(asks ? [humanInTheLoopMiddleware({ interruptOn })] : []),
      ...(keel ? [guardMiddleware(keel, { tools: guards, model: task.modelOptions })] : []),
    ],
    checkpointer: asks ? new MemorySaver() : undefined,
  });

  const invoke = async (input: Parameters<typeof agent.invoke>[0], config: RunnableConfig): Promise<string> => {
    if (!task.stream) return (await agent.invoke(input, config)).messages.at(-1)?.text ?? '';
    let text = '';
    for await (const [message] of await agent.stream(input, { ...config, streamMode: 'messages' }))
      if (message.type === 'ai') text += message.text;
    return text;
  };
  const input = { messages: [{ role: 'user', content: task.prompt }] };
  // The model and the tools each take one step of the graph.
  const config = { recursionLimit: 2 * task.maxSteps, signal: task.signal, configurable: { thread_id: 'thread' } };
  const run = keel?.current();
  return run && asks ? runThread(run, agent, { input, config }, invoke) : invoke(input, config);
}

export const driver: Driver = {
  name: 'LangChain',
  url: import.meta.url,
  approval: { decisions: [{ type: 'approve' }] },
  withPrompt: (prompt) => () => ({ messages: [new HumanMessage(prompt)] }),
  run: runAgent,
};
