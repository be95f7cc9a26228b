import { once } from 'node:events';
import { inOrder, TOKENS_PER_REPLY } from '@evenkeel/scenarios';
import { Document } from '@langchain/core/documents';
import { Command } from '@langchain/langgraph';
import { createKeel, TransientError } from 'evenkeel';
import { AIMessage, createAgent, initChatModel, providerStrategy, ToolMessage, toolStrategy } from 'langchain';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { call, input, lastText, liveAndReplayed, setUp, toolOf } from '../test/setup.ts';
import { guardMiddleware } from './index.ts';

const agentOf = (keel, model, tools, options, more) =>
  createAgent({ model, tools, middleware: [guardMiddleware(keel, options)], ...more });
const down = () => {
  throw new TransientError('It is down.', { reason: 'server' });
};

test('a fallback model answers, with the tools bound', async () => {
  const { keel, chat, requests } = await setUp(({ model }) =>
    model === 'backup' ? { text: 'Here.' } : { status: 503 },
  );
  const agent = agentOf(keel, chat(), [toolOf('act', down)], { model: { fallback: chat('backup') } });
  expect(await keel.run({}, () => agent.invoke(input).then(lastText))).toMatchObject({ value: 'Here.' });
  expect(requests).toHaveLength(4);
  expect(requests[3].tools).toEqual(['act']);
});

test.each([
  ['a model', (model) => model],
  ['a model with something bound', (model) => model.withRetry({ stopAfterAttempt: 1 })],
])('a timeout hangs up on %s', async (_what, bind) => {
  const { keel, chat, requests } = await setUp((request) =>
    request === requests[0] ? new Promise(() => {}) : { text: 'In time.' },
  );
  const agent = agentOf(keel, bind(chat()), [], { model: { timeoutMs: 1_000 } });
  expect(await keel.run({}, () => agent.invoke(input).then(lastText))).toMatchObject({ value: 'In time.' });
  await requests[0].closed;
});

test("a timeout aborts the tool's own signal", async () => {
  const { keel, chat } = await setUp(inOrder(call('act')));
  const aborted = [];
  const act = toolOf('act', (_args, { signal }) =>
    once(signal, 'abort').then(() => aborted.push(signal.reason.reason)),
  );
  const agent = agentOf(keel, chat(), [act], { tools: { act: { effect: 'read', timeoutMs: 200, retry: false } } });
  await keel.run({}, () => agent.invoke(input).then(lastText));
  expect(aborted).toEqual(['timeout']);
});

test('an unlisted tool is a write, and a stop leaves no call unanswered', async () => {
  const { keel, chat } = await setUp(inOrder(call('act')));
  const act = vi.fn(down);
  let state;
  const result = await keel.run({}, async () => {
    state = await agentOf(keel, chat(), [toolOf('act', act)]).invoke(input);
  });
  expect(result).toMatchObject({ reason: 'in_doubt' });
  expect(act).toHaveBeenCalledOnce();
  expect(state.messages.map(({ type }) => type)).toEqual(['human', 'ai', 'tool', 'ai']);
});

test('calls of a tool that does not exist count as a loop', async () => {
  const { keel, chat } = await setUp(() => call('imagined'));
  const agent = agentOf(keel, chat(), [toolOf('act', down)]);
  expect(await keel.run({}, () => agent.invoke(input, { recursionLimit: 60 }))).toMatchObject({ reason: 'loop' });
});

test('artifacts and commands come back the same from the journal', async () => {
  const { keel, chat, requests } = await setUp(inOrder(call('retrieve'), call('rename')));
  const documents = [new Document({ pageContent: 'Refunds take a week.', metadata: { at: new Date(0) } })];
  const retrieve = vi.fn(() => ['One page.', documents]);
  const rename = vi.fn(({ to }, { toolCall }) => {
    const messages = [new ToolMessage({ content: 'Renamed.', tool_call_id: toolCall.id })];
    return new Command({ update: { user: to, messages } });
  });
  const tools = [toolOf('retrieve', retrieve, { responseFormat: 'content_and_artifact' }), toolOf('rename', rename)];
  const agent = agentOf(keel, chat(), tools, {}, { stateSchema: z.object({ user: z.string().optional() }) });

  const states = await liveAndReplayed(keel, () => agent.invoke(input));
  expect(states).toHaveLength(2);
  for (const { user, messages } of states) {
    expect(user).toBe('ann');
    expect(messages.map(({ text }) => text)).toEqual(['Go.', '', 'One page.', '', 'Renamed.', 'All done.']);
    expect(messages[2].artifact).toStrictEqual(documents);
    expect(messages[5]).toBeInstanceOf(AIMessage);
    expect(messages[5].usage_metadata.total_tokens).toBe(TOKENS_PER_REPLY);
  }
  expect([requests.length, retrieve.mock.calls.length, rename.mock.calls.length]).toEqual([3, 1, 1]);
});

test.each([
  ['by a tool', inOrder(call('answer')), (schema) => toolStrategy(schema.meta({ title: 'answer' }))],
  ['by the provider', () => ({ text: '{"to":"ann"}' }), (schema) => schema],
])('a response structured %s is charged and replayed', async (_how, script, strategy) => {
  const { keel, chat, requests } = await setUp(script);
  const agent = agentOf(keel, chat(), [], {}, { responseFormat: strategy(z.object({ to: z.string() })) });
  const values = await liveAndReplayed(keel, async () => (await agent.invoke(input)).structuredResponse);
  expect(values).toEqual([{ to: 'ann' }, { to: 'ann' }]);
  expect(requests).toHaveLength(1);
  expect((await keel.runs.inspect('twice')).usage.tokens).toBe(TOKENS_PER_REPLY);
});

test('a model that is given by its name is retried by evenkeel alone, with no warning', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  const { keel, baseUrl, requests } = await setUp(() => ({ status: 503 }));
  const model = await initChatModel('openai:gpt-4o-mini', { apiKey: 'test', configuration: { baseURL: baseUrl } });
  const { message } = await keel.run({}, () => agentOf(keel, model, []).invoke(input));
  expect(message).toMatch(/^gpt-4o-mini is unavailable/);
  expect(requests).toHaveLength(3);
  expect(warn).not.toHaveBeenCalled();
  warn.mockRestore();
});

test('it warns once of a model that may retry for itself, and never of one that will not', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const { keel, chat } = await setUp(() => ({ status: 503 }));
  const stranger = Object.assign(chat('stranger'), { _llmType: () => 'stranger' });
  await keel.run({}, () => agentOf(keel, chat(), []).invoke(input));
  expect(warn).not.toHaveBeenCalled();
  await keel.run({}, () => agentOf(keel, stranger, []).invoke(input));
  expect(warn.mock.calls).toEqual([[expect.stringContaining('maxRetries: 0'), { code: 'EVENKEEL_CLIENT_RETRIES' }]]);
  warn.mockRestore();
});

test('a model error that ended the run is tried again on a resume', async () => {
  const { keel, chat, requests } = await setUp(() => (requests.length === 1 ? { status: 400 } : { text: 'Here.' }));
  const attempt = () => keel.run({ id: 'a' }, () => agentOf(keel, chat(), []).invoke(input).then(lastText));
  await expect(attempt()).rejects.toMatchObject({ cause: { reason: 'invalid_input' } });
  expect(await attempt()).toMatchObject({ value: 'Here.' });
});

test('options are checked when it is made', () => {
  expect(() => guardMiddleware(createKeel(), { tools: { act: {} } })).toThrow(/tool "act": effect must be/);
  expect(() => guardMiddleware(createKeel(), { model: { timeoutMs: 0 } })).toThrow(/timeoutMs must be/);
});

test("a body may return the agent's whole state, and a replay has its messages", async () => {
  const { keel, chat } = await setUp(inOrder(call('act')));
  const agent = agentOf(keel, chat(), [toolOf('act', () => 'Done.')]);
  const attempt = () => keel.run({ id: 'a' }, () => agent.invoke(input));
  await attempt();
  const { value, replayed } = await attempt();
  expect(replayed).toBe(true);
  expect(value.messages.map(({ text }) => text)).toEqual(['Go.', '', 'Done.', 'All done.']);
  expect(value.messages[2]).toBeInstanceOf(ToolMessage);
});

test('a structured response that the model had to correct is the same on a resume', async () => {
  const { keel, chat, requests } = await setUp(({ tools, results }) => ({
    calls: [[tools[0], { total: results.length === 0 ? 'three' : 3 }]],
  }));
  const agent = agentOf(keel, chat(), [], {}, { responseFormat: toolStrategy(z.object({ total: z.number() })) });
  const responses = await liveAndReplayed(keel, async () => (await agent.invoke(input)).structuredResponse);
  expect(responses).toEqual([{ total: 3 }, { total: 3 }]);
  expect(requests).toHaveLength(2);
});

test('false leaves a tool unguarded', async () => {
  const { keel, chat } = await setUp(inOrder(call('act')));
  const agent = agentOf(keel, chat(), [toolOf('act', () => 'Done.')], { tools: { act: false } });
  expect(await keel.run({}, () => agent.invoke(input).then(lastText))).toMatchObject({ usage: { calls: 2 } });
});

test("failIf is given the model's own message beside a structured response, and a fallback answers in its place", async () => {
  const { keel, chat } = await setUp(({ model }) => ({ text: JSON.stringify({ by: model }) }));
  const failIf = ({ text }) => text.includes('mini') && { status: 503 };
  const middleware = [guardMiddleware(keel, { model: { failIf, retry: false, fallback: chat('gpt-4o') } })];
  const agent = createAgent({
    model: chat(),
    responseFormat: providerStrategy(z.object({ by: z.string() })),
    middleware,
  });
  expect((await keel.run({}, () => agent.invoke(input))).value.structuredResponse).toEqual({ by: 'gpt-4o' });
});
