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

/** The text of each message that the reader was shown. */
async function messagesShown(read, agent) {
  const texts = new Map();
  await read(agent, (text, id) => text && texts.set(id, (texts.get(id) ?? '') + text));
  return [...texts.values()];
}

function setUp(model, read, heal, { tools = [] } = {}) {
  const keel = createKeel({ heal, retry: { baseDelayMs: 1 } });
  const agent = createAgent({ model, tools, middleware: [guardMiddleware(keel)] });
  return async () => (await keel.run({}, () => messagesShown(read, agent))).value;
}

/** A provider gives each reply an id of its own, and ours would repeat one. */
const withOwnId = (events) => JSON.parse(JSON.stringify(events).replace(/"(id|responseId)":"/g, '$&first-'));

describe.each(Object.entries(READERS))('read as %s', (how, read) => {
  // In events, Google's models report a finish of their own making.
  describe.each(Object.entries(MODELS).filter(([wire]) => how !== 'events' || wire !== 'gemini'))(
    '%s',
    (wire, model) => {
      const half = (events) => saying('Hel', events.slice(0, WIRES[wire].untilText));

      test.each([undefined, true])('a cut stream is asked for again, as a new message (heal: %o)', async (heal) => {
        answerFirst(provider, wire, { edit: (events) => withOwnId(half(events)) });
        expect([await setUp(model, read, heal)(), provider.requests]).toEqual([
          [expect.stringMatching(/^Hel/), TEXT],
          2,
        ]);
      });

      test('a whole stream is retried, and only the good reply is shown', async () => {
        answerFirst(provider, wire, { edit: half });
        expect([await setUp(model, read, { stream: 'whole' })(), provider.requests]).toEqual([[TEXT], 2]);
      });
    },
  );

  test.each([undefined, true])("an error midway reads as under LangChain's own retries (heal: %o)", async (heal) => {
    const edit = ([first]) => [
      ...withOwnId(saying('Hel', [first])),
      { error: { type: 'server_error', message: 'Oops.' } },
    ];
    answerFirst(provider, 'chat', { edit });
    const middleware = [modelRetryMiddleware({ initialDelayMs: 1 })];
    const alone = await messagesShown(read, createAgent({ model: MODELS.chat, middleware }));
    expect(alone).toEqual(['Hel', TEXT]);
    answerFirst(provider, 'chat', { edit });
    expect(await setUp(MODELS.chat, read, heal)()).toEqual(alone);
  });

  test.each([
    ['google', MODELS.gemini],
    ['google-genai', new ChatGoogleGenerativeAI({ ...fields('gemini'), baseUrl: url })],
  ])('a reply of %s that has only a tool call is not taken for empty', async (_, model) => {
    const items = [{ functionCall: { name: 'look', args: {} } }];
    answerFirst(provider, 'gemini', { items, edit: (events) => events.slice(1) });
    const look = vi.fn(() => 'Seen.');
    await setUp(model, read, true, { tools: [tool(look, { name: 'look', schema: z.object({}) })] })();
    expect([look.mock.calls.length, provider.requests]).toEqual([1, 2]);
  });
});

const calling = (args, reason) => (events) => {
  const call = { index: 0, id: 'a', type: 'function', function: { name: 'send', arguments: args } };
  const choices = [{ index: 0, delta: { tool_calls: [call] }, finish_reason: reason }];
  return [events[0], { ...events[0], choices }, ...events.slice(2)];
};

test('a call that is cut off after text was shown is asked for again, and its tool does not run', async () => {
  answerFirst(provider, 'chat', { edit: (events) => withOwnId(calling('{"to":"an', 'length')(events)) });
  const send = vi.fn();
  const tools = [tool(send, { name: 'send', schema: z.object({ to: z.string() }) })];
  const shown = await setUp(MODELS.chat, READERS.messages, true, { tools })();
  expect([shown, send.mock.calls.length, provider.requests]).toEqual([[TEXT, TEXT], 0, 2]);
});

test('in version 2 of streamEvents, each attempt is a run of its own', async () => {
  answerFirst(provider, 'chat', { edit: ([first]) => saying('Hel', [first]) });
  const read = async (agent, show) => {
    for await (const { event, data, run_id: id } of agent.streamEvents(input, { version: 'v2' }))
      if (event === 'on_chat_model_stream') show(data.chunk.text, id);
  };
  expect(await setUp(MODELS.chat, read, true)()).toEqual(['Hel', TEXT]);
});

test('a cut stream that nobody reads is retried', async () => {
  answerFirst(provider, 'chat', { edit: ([first]) => saying('Hel', [first]) });
  const read = async (agent, show) => show((await agent.invoke(input)).messages.at(-1).text);
  expect([await setUp(openai('chat', { streaming: true }), read, true)(), provider.requests]).toEqual([[TEXT], 2]);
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
