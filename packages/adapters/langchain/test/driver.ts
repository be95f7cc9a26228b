import './no-tracing.ts';
import { type Driver, type Task, toolsWithSubAgent } from '@evenkeel/scenarios';
import type { RunnableConfig } from '@langchain/core/runnables';
import { Command, MemorySaver } from '@langchain/langgraph';
import { ChatOpenAI } from '@langchain/openai';
import {
  createAgent,
  HumanMessage,
  humanInTheLoopMiddleware,
  modelRetryMiddleware,
  tool,
  toolRetryMiddleware,
} from 'langchain';
import { guardMiddleware, runThread } from '../src/index.ts';
import { FileSaver } from './file-saver.ts';

async function runAgent(task: Task): Promise<string> {
  const { keel } = task;
  const specs = toolsWithSubAgent(task, runAgent);
  const interruptOn = Object.fromEntries(specs.filter((spec) => spec.needsApproval).map(({ name }) => [name, true]));
  const asks = Object.keys(interruptOn).length > 0;
  const guards = Object.fromEntries(specs.map(({ name, guard }) => [name, guard]));
  const reads = task.tools.filter(({ guard }) => guard.effect === 'read').map(({ name }) => name);
  const ownRetries = [
    // It takes the place of the model's own retries. Each wait is twice the last, from a second up to a minute.
    modelRetryMiddleware({ maxRetries: 14, onFailure: 'error' }),
    ...(reads.length > 0 ? [toolRetryMiddleware({ tools: reads })] : []),
  ];
  const checkpointer = task.folder ? new FileSaver(task.folder) : asks ? new MemorySaver() : undefined;
  const agent = createAgent({
    model: new ChatOpenAI({
      model: task.model,
      apiKey: 'test',
      configuration: { baseURL: task.baseUrl },
    }),
    tools: specs.map(({ name, input, run }) => tool((args, { signal }) => run(args, signal), { name, schema: input })),
    middleware: [
      ...(asks ? [humanInTheLoopMiddleware({ interruptOn })] : []),
      ...(keel
        ? [guardMiddleware(keel, { tools: guards, model: { streamRetries: task.streamRetries, ...task.modelOptions } })]
        : ownRetries),
    ],
    checkpointer,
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
  const config = {
    recursionLimit: 2 * task.maxSteps,
    signal: task.signal,
    durability: 'sync',
    configurable: { thread_id: 'thread' },
  };
  const run = keel?.current();
  if (!checkpointer) return invoke(input, config);
  if (run) return runThread(run, agent, { input, config }, invoke);

  const pendingTasks = async () => (await agent.graph.getState(config)).tasks;
  let text = await invoke((await pendingTasks()).length > 0 ? null : input, config);
  while ((await pendingTasks()).some(({ interrupts }) => interrupts.length > 0)) {
    task.onApproval?.();
    text = await invoke(new Command({ resume: driver.approval }), config);
  }
  return text;
}

export const driver: Driver = {
  name: 'LangChain',
  url: import.meta.url,
  approval: { decisions: [{ type: 'approve' }] },
  withPrompt: (prompt) => () => ({ messages: [new HumanMessage(prompt)] }),
  run: runAgent,
};
