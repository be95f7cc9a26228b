import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { inOrder, TOKENS_PER_REPLY } from '@evenkeel/scenarios';
import { MemorySession, OpenAIResponsesModel, OutputGuardrailTripwireTriggered, Runner } from '@openai/agents';
import { createKeel } from 'evenkeel';
import OpenAI from 'openai';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { shownText } from '../test/driver.ts';
import { call, setUp } from '../test/setup.ts';
import { guardModel, guardProvider, pendingApprovals } from './index.ts';

/** A Responses API server that fails three times, and then answers. */
async function flakyResponses() {
  const seen = { requests: 0 };
  const content = [{ type: 'output_text', text: 'Here.', annotations: [] }];
  const response = {
    id: 'resp_1',
    object: 'response',
    status: 'completed',
    model: 'gpt-4o-mini',
    output: [{ id: 'msg_1', type: 'message', role: 'assistant', status: 'completed', content }],
    usage: { input_tokens: 1000, output_tokens: 100, input_tokens_details: { cached_tokens: 400 } },
  };
  const server = createServer(async (request, reply) => {
    const { stream } = await json(request);
    if (++seen.requests <= 3) return reply.writeHead(429).end();
    if (!stream) return reply.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(response));
    const events = ['response.created', 'response.completed'].map((type) => JSON.stringify({ type, response }));
    reply
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(events.map((data) => `data: ${data}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { seen, client: new OpenAI({ baseURL: `http://127.0.0.1:${server.address().port}`, apiKey: 'test' }) };
}

describe.each([false, true])('stream: %s', (stream) => {
  test('the Responses API is not retried twice over, and cached tokens get their price', async () => {
    const { keel, agentOf, ask } = await setUp(inOrder());
    const { seen, client } = await flakyResponses();
    const agent = agentOf({ model: guardModel(keel, new OpenAIResponsesModel(client, 'gpt-4o-mini')) });
    expect(await keel.run({ id: 'a' }, () => ask(agent, stream))).toMatchObject({ reason: 'unavailable' });
    expect(seen.requests).toBe(3);
    const { value, usage } = await keel.run({ id: 'a' }, () => ask(agent, stream));
    expect(value).toBe('Here.');
    expect(usage.usd).toBeCloseTo((600 * 0.15 + 400 * 0.075 + 100 * 0.6) / 1e6, 9);
  });

  test('agents that hand off to each other share the budget', async () => {
    const { keel, requests, agentOf, ask } = await setUp(({ tools }) => call(tools[0], {}));
    const [ping, pong] = [agentOf({ name: 'ping' }), agentOf({ name: 'pong' })];
    ping.handoffs.push(pong);
    pong.handoffs.push(ping);
    const result = await keel.run({ budget: { calls: 4 } }, () => ask(ping, stream));
    expect(result).toMatchObject({ reason: 'budget', usage: { tokens: 4 * TOKENS_PER_REPLY } });
    expect(requests).toHaveLength(4);
  });

  test('a fallback answers once the retries are spent', async () => {
    const { keel, provider, agentOf, ask } = await setUp(({ model }) =>
      model === 'backup' ? { text: 'Here.' } : { status: 503 },
    );
    const model = guardModel(keel, await provider.getModel('gpt-4o-mini'), {
      fallback: await provider.getModel('backup'),
    });
    expect(await keel.run({}, () => ask(agentOf({ model }), stream))).toMatchObject({
      value: 'Here.',
      usage: { retries: 2 },
    });
  });

  test("a body may return the SDK's whole result, and a replay has its data", async () => {
    const { keel, runner, agentOf } = await setUp(inOrder());
    const attempt = () =>
      keel.run({ id: 'a' }, async () => {
        const result = await runner.run(agentOf(), 'Go.', { stream });
        await result.completed;
        return result;
      });
    const { history } = (await attempt()).value;
    expect(await attempt()).toMatchObject({ replayed: true, value: { finalOutput: 'All done.', history } });
  });

  test('a session that is read and written in steps holds a resumed turn once', async () => {
    const { keel, runner, requests, agentOf, toolOf } = await setUp(inOrder(call('act')));
    const agent = agentOf({ tools: [toolOf('act', () => 'Done.', { needsApproval: true })] });
    const session = new MemorySession({ initialItems: [{ role: 'user', content: 'Earlier.' }] });
    const attempt = () =>
      keel.run({ id: 'a' }, async (run) => {
        const past = await run.step('load', () => session.getItems());
        const result = await runner.run(agent, [...past, { role: 'user', content: 'Go.' }], { stream });
        await result.completed;
        await run.step('save', () => session.addItems(result.history.slice(past.length)));
        await run.waitFor('review');
      });
    await attempt();
    await keel.runs.answer('a', (await pendingApprovals(keel, 'a'))[0].name, true);
    await attempt();
    await keel.runs.answer('a', 'review');
    expect(await attempt()).toMatchObject({ status: 'completed' });
    const kinds = (await session.getItems()).map(({ role, type }) => role ?? type);
    expect(kinds).toEqual(['user', 'user', 'function_call', 'function_call_result', 'assistant']);
    expect(requests).toHaveLength(2);
  });

  test('an output tripwire reaches the caller as it is', async () => {
    const { keel, requests, agentOf, ask } = await setUp(inOrder());
    const agent = agentOf({
      outputGuardrails: [{ name: 'never', execute: async () => ({ tripwireTriggered: true }) }],
    });
    await expect(keel.run({}, () => ask(agent, stream))).rejects.toThrow(OutputGuardrailTripwireTriggered);
    expect(requests).toHaveLength(1);
  });
});

test('it warns once of a model of your own that it retries', async () => {
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const { keel, provider, agentOf, ask } = await setUp(() => ({ status: 503 }));
  await keel.run({}, () => ask(agentOf()));
  expect(warn).not.toHaveBeenCalled();
  const inner = await provider.getModel('gpt-4o-mini');
  await keel.run({}, () =>
    ask(agentOf({ model: guardModel(keel, { getResponse: (request) => inner.getResponse(request) }) })),
  );
  expect(warn.mock.calls).toEqual([[expect.stringContaining('maxRetries: 0'), { code: 'EVENKEEL_CLIENT_RETRIES' }]]);
  warn.mockRestore();
});

test.each([
  ['the model', 'stopped'],
  ['a tool', 'stopped'],
  ['nothing', 'completed'],
])("the SDK's signal cuts %s in a streamed run: %s", async (cut, status) => {
  const caller = new AbortController();
  const abortIn = (place) => place === cut && caller.abort();
  const { keel, runner, agentOf, toolOf } = await setUp((request) => {
    abortIn('the model');
    return inOrder(call('act'))(request);
  });
  const agent = agentOf({ tools: [toolOf('act', () => abortIn('a tool'), {}, { effect: 'read' })] });
  const result = await keel.run({}, async () => {
    await (await runner.run(agent, 'Go.', { stream: true, signal: caller.signal })).completed;
    abortIn('nothing');
  });
  expect([result.status, result.reason]).toEqual([status, status === 'stopped' ? 'cancelled' : undefined]);
});

test('a stream of an AI SDK model is retried until its first output, and priced by its id', async () => {
  vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const { agentOf, ask } = await setUp(inOrder());
  const keel = createKeel({ retry: { baseDelayMs: 1 } });
  const output = [
    { type: 'message', role: 'assistant', status: 'completed', content: [{ type: 'output_text', text: 'Here.' }] },
  ];
  let attempts = 0;
  const model = guardModel(keel, {
    getResponse() {},
    async *getStreamedResponse() {
      yield { type: 'response_started' };
      yield { type: 'model', event: { type: 'response-metadata', modelId: 'gpt-4o-mini' } };
      if (++attempts === 1) throw Object.assign(new Error('Overloaded'), { status: 529 });
      const usage = { inputTokens: 100, outputTokens: 10, totalTokens: 110 };
      yield { type: 'response_done', response: { id: 'one', output, usage } };
    },
  });
  const { value, usage } = await keel.run({}, () => ask(agentOf({ model }), true));
  expect([value, usage.retries]).toEqual(['Here.', 1]);
  expect(usage.usd).toBeGreaterThan(0);
});

describe('a stream that fails midway', () => {
  async function failing(times, streamRetries, options) {
    const reply = ({ serial }) => (serial <= times ? { failAfter: 'Let me ' } : { text: `Reply ${serial}.` });
    const { keel, provider, requests, agentOf } = await setUp(reply);
    const runner = new Runner({ modelProvider: guardProvider(keel, provider, { streamRetries }) });
    const body = async (run) => {
      const result = await runner.run(agentOf(), 'Go.', { stream: true, ...options });
      const seen = [await shownText(result), result.finalOutput, result.history.length];
      return run.waitFor('review').then(() => seen);
    };
    return { keel, requests, attempt: () => keel.run({ id: 'a' }, body) };
  }

  test('starts again with streamRetries, and a resume replays only the good reply', async () => {
    const { keel, requests, attempt } = await failing(2, 2);
    expect(await attempt()).toMatchObject({ reason: 'waiting' });
    await keel.runs.answer('a', 'review', true);
    expect([(await attempt()).value, requests.length]).toEqual([['Reply 3.', 'Reply 3.', 2], 3]);
  });

  test.each([
    ['by default', undefined, {}, 1],
    ['once streamRetries are spent', 1, {}, 2],
    ['in a conversation that OpenAI keeps', 2, { conversationId: 'conv_1' }, 1],
  ])('gives its error %s', async (_when, streamRetries, options, count) => {
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => vi.restoreAllMocks());
    const { requests, attempt } = await failing(2, streamRetries, options);
    await expect(attempt()).rejects.toThrow('The server had an error.');
    expect(requests).toHaveLength(count);
  });
});
