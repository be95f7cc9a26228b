import { guardMiddleware, guardModel } from '@evenkeel/langchain';
import { ChatAnthropic } from '@langchain/anthropic';
import { BaseLanguageModel } from '@langchain/core/language_models/base';
import { ChatGoogle } from '@langchain/google';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai';
import { ChatOpenAI } from '@langchain/openai';
import { createKeel } from 'evenkeel';
import { AIMessage, createAgent, modelRetryMiddleware, tool } from 'langchain';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { answerFirst, saying, WIRES } from '../test/bad-replies.ts';
import '../test/clients.ts';
import { startProvider, TEXT } from '../test/provider.ts';

const provider = await startProvider();
afterAll(provider.close);
// The real one fetches a tokenizer.
BaseLanguageModel.prototype.getNumTokens = async () => 1;

const { url } = provider;
const fields = (wire) => ({ model: WIRES[wire].model, apiKey: 'key-for-tests', maxRetries: 0 });
const openai = (wire, more) => new ChatOpenAI({ ...fields(wire), configuration: { baseURL: `${url}/v1` }, ...more });
const MODELS = {
  chat: openai('chat'),
  responses: openai('responses', { useResponsesApi: true }),
  messages: new ChatAnthropic({ ...fields('messages'), anthropicApiUrl: url }),
  gemini: new ChatGoogle({ ...fields('gemini'), platformType: 'gai', endpoint: url }),
};
const input = { messages: [{ role: 'user', content: 'Hi' }] };

/** Each gives `show` the text that a user would see, and what tells its message from the others. */
const READERS = {
  async messages(agent, show) {
    for await (const [message] of await agent.stream(input, { streamMode: 'messages' }))
      if (message.type === 'ai') show(message.text, message.id);
  },
  async events(agent, show) {
    const run = await agent.streamEvents(input, { version: 'v3' });
    const reading = async () => {
      for await (const message of run.messages) for await (const text of message.text) show(text, message);
    };
    await Promise.all([run.output, reading().catch(() => {})]);
  },
};

function setUp(model, read, heal, { tools = [], fallback } = {}) {
  const keel = createKeel({ heal, retry: { baseDelayMs: 1 } });
  const agent = createAgent({ model, tools, middleware: [guardMiddleware(keel, { model: { fallback } })] });
  const rig = {
    run() {
      rig.shown = '';
      return keel.run({ id: 'r' }, () => read(agent, (text) => (rig.shown += text)));
    },
  };
  return rig;
}

/** The text of each message that the reader was shown. */
async function messagesShown(read, model, middleware) {
  const texts = new Map();
  const agent = createAgent({ model, middleware: [middleware] });
  await read(agent, (text, id) => text && texts.set(id, (texts.get(id) ?? '') + text));
  return [...texts.values()];
}

function withStreamRetries(read, model) {
  const keel = createKeel({ heal: true, retry: { baseDelayMs: 1 } });
  return keel.run({}, () => messagesShown(read, model, guardMiddleware(keel, { model: { streamRetries: 1 } })));
}

/** A provider gives each reply an id of its own, and ours would repeat one. */
const withOwnId = (events) => JSON.parse(JSON.stringify(events).replace(/"(id|responseId)":"/g, '$&first-'));

describe.each(Object.entries(READERS))('read as %s', (how, read) => {
  // In events, Google's models report a finish of their own making.
  describe.each(Object.entries(MODELS).filter(([wire]) => how !== 'events' || wire !== 'gemini'))(
    '%s',
    (wire, model) => {
      const half = (events) => saying('Hel', events.slice(0, WIRES[wire].untilText));

      test('a cut stream fails with its text shown once, and goes to no fallback', async () => {
        answerFirst(provider, wire, { edit: half });
        const rig = setUp(model, read, true, { fallback: model });
        expect(await rig.run()).toMatchObject({ reason: 'unavailable' });
        expect([rig.shown.match(/Hel/g).length, provider.requests]).toEqual([1, 1]);
        await rig.run();
        expect([rig.shown, provider.requests]).toEqual([TEXT, 2]);
      });

      test('with streamRetries, a cut stream is asked for again, as a new message', async () => {
        answerFirst(provider, wire, { edit: (events) => withOwnId(half(events)) });
        const { value } = await withStreamRetries(read, model);
        expect([value, provider.requests]).toEqual([[expect.stringMatching(/^Hel/), TEXT], 2]);
      });

      test('a whole stream is retried, and only the good reply is shown', async () => {
        answerFirst(provider, wire, { edit: half });
        const rig = setUp(model, read, { stream: 'whole' });
        await rig.run();
        expect([rig.shown, provider.requests]).toEqual([TEXT, 2]);
      });
    },
  );

  test("with streamRetries, an error midway reads as under LangChain's own retries", async () => {
    const edit = ([first]) => [
      ...withOwnId(saying('Hel', [first])),
      { error: { type: 'server_error', message: 'Oops.' } },
    ];
    answerFirst(provider, 'chat', { edit });
    const alone = await messagesShown(read, MODELS.chat, modelRetryMiddleware({ initialDelayMs: 1 }));
    answerFirst(provider, 'chat', { edit });
    expect([alone, (await withStreamRetries(read, MODELS.chat)).value]).toEqual([['Hel', TEXT], alone]);
  });

  test.each([
    ['google', MODELS.gemini],
    ['google-genai', new ChatGoogleGenerativeAI({ ...fields('gemini'), baseUrl: url })],
  ])('a reply of %s that has only a tool call is not taken for empty', async (_, model) => {
    const items = [{ functionCall: { name: 'look', args: {} } }];
    answerFirst(provider, 'gemini', { items, edit: (events) => events.slice(1) });
    const look = vi.fn(() => 'Seen.');
    await setUp(model, read, true, { tools: [tool(look, { name: 'look', schema: z.object({}) })] }).run();
    expect([look.mock.calls.length, provider.requests]).toEqual([1, 2]);
  });
});

const calling = (args, reason) => (events) => {
  const call = { index: 0, id: 'a', type: 'function', function: { name: 'send', arguments: args } };
  const choices = [{ index: 0, delta: { tool_calls: [call] }, finish_reason: reason }];
  return [events[0], { ...events[0], choices }, ...events.slice(2)];
};

test('a call that is cut off after text was shown fails, and its tool does not run', async () => {
  answerFirst(provider, 'chat', { edit: calling('{"to":"an', 'length') });
  const send = vi.fn();
  const tools = [tool(send, { name: 'send', schema: z.object({ to: z.string() }) })];
  const rig = setUp(MODELS.chat, READERS.messages, true, { tools });
  await expect(rig.run()).rejects.toThrow('reached the output limit');
  expect([rig.shown, send.mock.calls.length, provider.requests]).toEqual([TEXT, 0, 1]);
});

test('without heal, an error in the middle of a stream is retried', async () => {
  answerFirst(provider, 'chat', { edit: ([first]) => [first, { error: { type: 'server_error', message: 'Oops.' } }] });
  expect(await setUp(MODELS.chat, READERS.messages, undefined).run()).toMatchObject({ status: 'completed' });
});

test('a stream that is cut again and again fails once its streamRetries are used', async () => {
  const chunk = {
    object: 'chat.completion.chunk',
    choices: [{ index: 0, delta: { role: 'assistant', content: 'Hel' } }],
  };
  const cutOff = vi.fn(async () => new Response(`data: ${JSON.stringify(chunk)}\n\n`));
  const model = openai('chat', { configuration: { baseURL: `${url}/v1`, fetch: cutOff } });
  expect(await withStreamRetries(READERS.messages, model)).toMatchObject({ reason: 'unavailable' });
  expect(cutOff).toHaveBeenCalledTimes(2);
});

test('a cut stream that nobody reads is retried', async () => {
  answerFirst(provider, 'chat', { edit: ([first]) => saying('Hel', [first]) });
  const read = async (agent, show) => show((await agent.invoke(input)).messages.at(-1).text);
  const rig = setUp(openai('chat', { streaming: true }), read, true);
  await rig.run();
  expect([rig.shown, provider.requests]).toEqual([TEXT, 2]);
});

describe("a model in a node of one's own", () => {
  async function sentFor(messages) {
    answerFirst(provider, 'chat', {});
    const bodies = [];
    const recording = (to, init) => bodies.push(JSON.parse(init.body)) && fetch(to, init);
    const keel = createKeel({ heal: true });
    const model = guardModel(keel, openai('chat', { configuration: { baseURL: `${url}/v1`, fetch: recording } }));
    await keel.run({}, () => model.invoke(messages));
    return bodies[0].messages;
  }
  const asked = { role: 'assistant', content: '', tool_calls: [{ id: 'a', name: 'send', args: {} }] };

  test('is sent the mended request', async () => {
    expect((await sentFor([...input.messages, asked])).at(-1)).toMatchObject({ role: 'tool', tool_call_id: 'a' });
  });

  test('is sent no result for an unreadable call that LangChain leaves out', async () => {
    const mixed = new AIMessage({ ...asked, invalid_tool_calls: [{ id: 'b', name: 'send', args: '{' }] });
    const sent = await sentFor([...input.messages, mixed, { role: 'tool', tool_call_id: 'a', content: 'Sent.' }]);
    expect(sent.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool']);
  });
});
