import { inOrder, TOKENS_PER_REPLY } from '@evenkeel/scenarios';
import { Experimental_Agent as Agent, generateText, streamText, tool } from 'ai';
import { createKeel, TransientError } from 'evenkeel';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { setUp } from '../test/setup.ts';
import { guardModel, guardTools } from './index.ts';
import { sdkMajor } from './sdk-version.ts';

const search = tool({ inputSchema: z.object({}), execute: async () => 'Found it.' });

describe.each([false, true])('stream: %s', (stream) => {
  test('a fallback answers once the retries are spent', async () => {
    const { keel, ask, requests } = await setUp(
      ({ model }) => (model === 'backup' ? { text: 'From the backup.' } : { status: 503 }),
      (chat) => ({ fallback: chat('backup') }),
    );
    const result = await keel.run({}, () => ask(stream));
    expect(result).toMatchObject({ value: 'From the backup.' });
    expect(requests.map(({ model }) => model)).toEqual(['gpt-4o-mini', 'gpt-4o-mini', 'gpt-4o-mini', 'backup']);
  });

  test('a timeout hangs up and tries again', async () => {
    const { keel, ask, requests } = await setUp(
      (request) => (request === requests[0] ? new Promise(() => {}) : { text: 'In time.' }),
      () => ({ timeoutMs: 1_000 }),
    );
    expect(await keel.run({}, () => ask(stream))).toMatchObject({ value: 'In time.' });
    await requests[0].closed;
  });

  test('compact shortens a prompt that overflows', async () => {
    const overflow = { status: 400, code: 'context_length_exceeded' };
    const { keel, ask } = await setUp(
      ({ prompts }) => (prompts.length > 1 ? overflow : { text: prompts[0] }),
      () => ({ compact: (input) => ({ ...input, prompt: input.prompt.slice(-1) }) }),
    );
    const prompt = ['Old.', 'New.'].map((content) => ({ role: 'user', content }));
    expect(await keel.run({}, () => ask(stream, { prompt }))).toMatchObject({ value: 'New.' });
  });

  test('a refused request after a tool call does not complete the run', async () => {
    const { keel, ask } = await setUp(inOrder({ calls: [['search', {}]] }, { status: 400 }));
    const running = keel.run({}, () => ask(stream, { tools: guardTools(keel, { search }) }));
    await expect(running).rejects.toMatchObject({ reason: 'invalid_input' });
  });

  test('ToolLoopAgent is guarded, and a date in its instructions does not break replay', async () => {
    const { keel, settings, requests } = await setUp(inOrder({ calls: [['search', {}]] }));
    const attempt = (instructions) =>
      keel.run({ id: 'a' }, async (run) => {
        const agent = new Agent({
          ...settings,
          prompt: undefined,
          [sdkMajor === 5 ? 'system' : 'instructions']: instructions,
          tools: guardTools(keel, { search }),
        });
        const text = await (await agent[stream ? 'stream' : 'generate']({ prompt: 'Go.' })).text;
        await run.waitFor('review');
        return text;
      });
    await attempt('Today is 2030-01-01.');
    await keel.runs.answer('a', 'review');
    const usage = { calls: 3, tokens: 2 * TOKENS_PER_REPLY };
    expect(await attempt('Today is 2030-01-02.')).toMatchObject({ value: 'All done.', usage });
    expect(requests).toHaveLength(2);
  });
});

test('a stream that fails before any output is retried', async () => {
  const { keel, ask, requests } = await setUp(() => (requests.length === 1 ? { failAfter: '' } : { text: 'Whole.' }));
  expect(await keel.run({}, () => ask(true))).toMatchObject({ value: 'Whole.', usage: { retries: 1 } });
});

test('a stream that fails midway fails the run, and a resume asks again', async () => {
  const { keel, ask, requests } = await setUp(() =>
    requests.length === 1 ? { failAfter: 'Half an' } : { text: 'Whole.' },
  );
  await expect(keel.run({ id: 'a' }, () => ask(true))).rejects.toMatchObject({ kind: 'transient' });
  expect(await keel.run({ id: 'a' }, () => ask(true))).toMatchObject({ value: 'Whole.' });
});

test.each([{ status: 400 }, { failAfter: 'Half an' }])('onError hears of the failure %j', async (reply) => {
  const { keel, ask } = await setUp(() => reply);
  const heard = [];
  const thrown = await keel
    .run({}, () => ask(true, { onError: ({ error }) => heard.push(error) }))
    .catch((error) => error);
  expect(heard).toEqual([thrown]);
});

test('a stream that is read from outside the run still belongs to it', async () => {
  const call = { calls: [['search', {}]] };
  const { keel, settings } = await setUp(inOrder(call, call));
  const handed = Promise.withResolvers();
  const read = Promise.withResolvers();
  const running = keel.run({}, async () => {
    handed.resolve(streamText({ ...settings, tools: guardTools(keel, { search }) }).toTextStreamResponse());
    await read.promise;
  });
  expect(await (await handed.promise).text()).toBe('All done.');
  read.resolve();
  expect(await running).toMatchObject({ status: 'completed', usage: { calls: 5 } });
});

test('an id is looked up as the SDK would, and anything else is refused', () => {
  expect(guardModel(createKeel(), 'openai/gpt-5')).toMatchObject({ provider: 'gateway', modelId: 'openai/gpt-5' });
  expect(() => guardModel(createKeel(), {})).toThrow(/model must be a provider's model/);
});

test("an error after Anthropic's opening parts is retried", async () => {
  const chunks = [
    { type: 'stream-start', warnings: [] },
    { type: 'custom', kind: 'anthropic.message_start' },
    { type: 'error', error: { message: 'Overloaded', statusCode: 529 } },
  ];
  const keel = createKeel({ retry: { baseDelayMs: 1 } });
  const mock = {
    specificationVersion: `v${sdkMajor - 3}`,
    provider: 'mock',
    modelId: 'mock',
    doGenerate() {},
    doStream: async () => ({ stream: ReadableStream.from(chunks) }),
  };
  const result = await keel.run(
    {},
    () => streamText({ model: guardModel(keel, mock), prompt: 'Go.', onError() {} }).text,
  );
  expect(result).toMatchObject({ reason: 'unavailable', usage: { retries: 2 } });
});

test("a body may return generateText's whole result, and a replay has its fields", async () => {
  const { keel, settings } = await setUp(
    inOrder({
      calls: [
        ['search', {}],
        ['unknown', {}],
      ],
    }),
  );
  const attempt = () => keel.run({ id: 'a' }, () => generateText({ ...settings, tools: guardTools(keel, { search }) }));
  const [live, replayed] = [await attempt(), await attempt()];
  expect(replayed).toMatchObject({ replayed: true, value: { text: 'All done.', usage: live.value.usage } });
  expect(replayed.value.steps[0].toolResults).toEqual(live.value.steps[0].toolResults);
  expect(replayed.value.response.headers).toBeUndefined();
  expect(await keel.run({}, () => ({ steps: live.value.steps }))).toMatchObject({ status: 'completed' });
});

test('a body that returns a stream is told to await it', async () => {
  const { keel, settings } = await setUp(inOrder());
  const running = keel.run({}, async () => {
    const result = streamText(settings);
    await result.consumeStream();
    return result;
  });
  await expect(running).rejects.toThrow(/its end in the body/);
});

test('failIf turns a reply into a failure, which is asked for again', async () => {
  const { keel, ask, requests } = await setUp(
    ({ serial }) => ({ text: serial === 1 ? 'Busy.' : 'Whole.' }),
    () => ({
      failIf: ({ content }) => content[0].text === 'Busy.' && new TransientError('Busy.', { reason: 'server' }),
    }),
  );
  expect(await keel.run({}, () => ask(false))).toMatchObject({ value: 'Whole.' });
  expect(requests).toHaveLength(2);
});
