import type { Driver, Task, TaskTool } from '@evenkeel/scenarios';
import {
  Agent,
  OpenAIProvider,
  Runner,
  type RunState,
  type RunStreamEvent,
  setTracingDisabled,
  type Tool,
  tool,
} from '@openai/agents';
import OpenAI from 'openai';
import { guardAgentTool, guardProvider, guardTool } from '../src/index.ts';

setTracingDisabled(true);

/** A reply that starts again takes the place of its first attempt. */
export async function shownText(events: AsyncIterable<RunStreamEvent>): Promise<string> {
  let [finished, current] = ['', ''];
  for await (const event of events) {
    if (event.type !== 'raw_model_stream_event') continue;
    if (event.data.type === 'response_started') current = '';
    if (event.data.type === 'output_text_delta') current += event.data.delta;
    if (event.data.type === 'response_done') [finished, current] = [finished + current, ''];
  }
  return finished + current;
}

async function runAgent(task: Task): Promise<string> {
  const { keel, subAgent, model, signal, streamRetries, maxSteps: maxTurns } = task;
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

  // The client waits at most 8 seconds between attempts.
  const openAIClient = new OpenAI({ baseURL: task.baseUrl, apiKey: 'test', maxRetries: 75 });
  const provider = new OpenAIProvider({ openAIClient, useResponses: false });
  const modelProvider = keel ? guardProvider(keel, provider, { streamRetries, ...task.modelOptions }) : provider;
  const runner = new Runner({ modelProvider, tracingDisabled: true });
  const agent = new Agent({ name: 'main', model, tools });

  async function runFrom(input: string | RunState<unknown, Agent>): Promise<string> {
    const result = await runner.run(agent, input, { maxTurns, signal, stream: task.stream as true });
    const text = task.stream ? await shownText(result) : (result.finalOutput ?? '');
    await result.completed;
    if (result.interruptions.length === 0) return text;
    task.onApproval?.();
    for (const item of result.interruptions) result.state.approve(item);
    return runFrom(result.state);
  }
  return runFrom(task.prompt);
}

export const driver: Driver = {
  name: 'OpenAI Agents',
  url: import.meta.url,
  approval: true,
  withPrompt: (prompt) => (given) => ({ ...given, input: prompt }),
  run: runAgent,
};
