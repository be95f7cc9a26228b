// Compiled, never run: guarding must leave a user's types as they were.
import { guardMiddleware, guardModel, guardTools, runThread } from '@evenkeel/langchain';
import { MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import type { ChatOpenAI } from '@langchain/openai';
import type { Keel, Run } from 'evenkeel';
import { createAgent, tool } from 'langchain';
import { z } from 'zod';

declare const keel: Keel;
declare const run: Run;
declare const model: ChatOpenAI;

const count = tool(({ word }) => word.length, { name: 'count', schema: z.object({ word: z.string() }) });
const turn = { input: { messages: [{ role: 'user', content: '' }] }, config: {} };

const agent = createAgent({
  model,
  tools: [count],
  responseFormat: z.object({ letters: z.number() }),
  middleware: [guardMiddleware(keel, { model: { fallback: model } })],
});
const state = await runThread(run, agent, turn, (next, config) => agent.invoke(next, config));
state.structuredResponse.letters satisfies number;
// @ts-expect-error: no such field
state.structuredResponse.words;

const tools = guardTools(keel, [count]);
(await tools[0].invoke({ word: '' })) satisfies number;
const chat = guardModel(keel, model.bindTools(tools), { fallback: model.bindTools(tools) });
const graph = new StateGraph(MessagesAnnotation)
  .addNode('model', async ({ messages }) => ({ messages: [await chat.invoke(messages)] }))
  .addNode('tools', new ToolNode(tools))
  .compile();
(await runThread(run, graph, turn, (next, config) => graph.invoke(next, config))).messages[0]?.text satisfies
  | string
  | undefined;

guardMiddleware(keel, {
  model: {
    failIf: (reply) => reply.text === '',
    compact: ({ messages }) => ({ messages: messages.slice(-10) }),
    fallback: { run: model, failIf: (reply) => reply.tool_calls?.length === 0 },
  },
});
// @ts-expect-error: a message has no such field
guardModel(keel, model, { failIf: (reply) => reply.choices });
