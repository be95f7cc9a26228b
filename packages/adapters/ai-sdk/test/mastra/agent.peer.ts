import { setTimeout as delay } from 'node:timers/promises';
import { createOpenAI } from '@ai-sdk/openai';
import { inOrder, TOKENS_PER_REPLY } from '@evenkeel/scenarios';
import { modelForTest } from '@evenkeel/scenarios/testing';
import { tool } from 'ai';
import { createKeel } from 'evenkeel';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { guardModel, guardTools } from '../../src/index.ts';
import { agentWith, createTool } from './driver.ts';

const { ModelRouterLanguageModel } = await import('@mastra/core/llm');
const { MockMemory } = await import('@mastra/core/memory');

const inputSchema = z.object({ order: z.number() });
const refundOnce = inOrder({ calls: [['refund', { order: 7 }]] });

const MODELS = {
  "an AI SDK provider's model": (baseURL) => createOpenAI({ baseURL, apiKey: 'test' }).chat('gpt-4o-mini'),
  "Mastra's model router": (url) => new ModelRouterLanguageModel({ id: 'local/gpt-4o-mini', url, apiKey: 'test' }),
};
const TOOLS = {
  createTool: (given) => createTool({ id: 'refund', description: 'Refunds.', inputSchema, ...given }),
  "the AI SDK's tool": (given) => tool({ inputSchema, ...given }),
};
const [provider] = Object.values(MODELS);

async function setUp(script, { model = provider, make = TOOLS.createTool, ...settings } = {}) {
  const { baseUrl, requests } = await modelForTest(script);
  const keel = createKeel({ retry: { baseDelayMs: 1 } });
  const execute = vi.fn(async () => ({ refunded: true }));
  const tools = guardTools(keel, { refund: make({ execute }) });
  const agent = agentWith({ model: guardModel(keel, model(baseUrl)), tools, ...settings });
  return { keel, agent, requests, execute };
}

describe.each(['generate', 'stream'])('%s', (way) => {
  async function resumed({ keel, agent }, options = undefined) {
    const attempt = () =>
      keel.run({ id: 'a', budget: { usd: 1 } }, async (run) => {
        const text = await (await agent[way]('Refund order 7.', options)).text;
        await run.waitFor('review');
        return text;
      });
    await attempt();
    await keel.runs.answer('a', 'review');
    // Mastra stamps its messages with the time.
    await delay(5);
    return attempt();
  }

  test.each(Object.entries(MODELS))('a resume replays every call of %s', async (_name, model) => {
    const given = await setUp(refundOnce, { model });
    expect(await resumed(given)).toMatchObject({ value: 'All done.', usage: { tokens: 2 * TOKENS_PER_REPLY } });
    expect([given.requests.length, given.execute.mock.calls.length]).toEqual([2, 1]);
  });

  test('with memory, a step keeps the turn from being asked and remembered twice', async () => {
    const memory = new MockMemory();
    const { keel, agent, requests } = await setUp(refundOnce, { memory });
    const options = { memory: { thread: 'chat', resource: 'ann' } };
    const body = async (run) => {
      await run.step('turn', async () => (await agent[way]('Refund order 7.', options)).text);
      await run.waitFor('review');
    };
    for (const _ of [1, 2]) await keel.run({ id: 'a' }, body);
    const { messages } = await memory.recall({ threadId: 'chat', resourceId: 'ann' });
    expect([requests.length, messages.filter(({ role }) => role === 'user').length]).toEqual([2, 1]);
  });

  test('with memory, a turn that stopped midway goes on without repeating its write', async () => {
    const script = (request) => (request.serial > 1 && request.serial < 5 ? { status: 503 } : refundOnce(request));
    const { keel, agent, execute, requests } = await setUp(script, { memory: new MockMemory() });
    const options = { memory: { thread: 'chat', resource: 'ann' } };
    const messages = [{ id: 'message-1', role: 'user', content: 'Refund order 7.' }];
    const attempt = () => keel.run({ id: 'a' }, async () => (await agent[way](messages, options)).text);
    expect(await attempt()).toMatchObject({ reason: 'unavailable' });
    expect(await attempt()).toMatchObject({ value: 'All done.' });
    expect(requests.at(-1).prompts).toEqual(['Refund order 7.']);
    expect(execute).toHaveBeenCalledOnce();
  });

  test.each(Object.entries(TOOLS))('the model sees the result of %s as it would unguarded', async (_name, make) => {
    const { baseUrl, requests } = await modelForTest(refundOnce);
    const keel = createKeel();
    for (const toModelOutput of [undefined, ({ sum }) => ({ type: 'text', value: `$${sum}` })]) {
      const tools = { refund: make({ execute: async () => ({ sum: 5 }), toModelOutput }) };
      await (await agentWith({ model: provider(baseUrl), tools })[way]('Go.')).text;
      const alone = requests.at(-1).results;
      const agent = agentWith({ model: guardModel(keel, provider(baseUrl)), tools: guardTools(keel, tools) });
      await keel.run({}, async () => (await agent[way]('Go.')).text);
      expect(requests.at(-1).results).toEqual(alone);
      expect(alone).toEqual([toModelOutput ? '$5' : '{"sum":5}']);
    }
  });

  test('a refused request fails the run', async () => {
    const { keel, agent } = await setUp(inOrder({ calls: [['refund', { order: 7 }]] }, { status: 400 }));
    const running = keel.run({}, async () => (await agent[way]('Go.')).text);
    await expect(running).rejects.toMatchObject({ reason: 'invalid_input' });
  });
});

test('when Mastra asks again after a stream has failed midway, the run gets the whole answer', async () => {
  const { keel, agent } = await setUp(({ serial }) => (serial === 1 ? { failAfter: 'Half an' } : { text: 'Whole.' }));
  const attempt = () => keel.run({ id: 'a' }, async () => (await agent.stream('Go.')).text);
  expect(await attempt()).toMatchObject({ value: 'Whole.' });
});

test("a body may return generate's whole result", async () => {
  const { keel, agent } = await setUp(refundOnce);
  const attempt = () => keel.run({ id: 'a' }, () => agent.generate('Go.'));
  await attempt();
  expect(await attempt()).toMatchObject({ replayed: true, value: { text: 'All done.' } });
});
