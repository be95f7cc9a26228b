import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { streamText } from 'ai';
import { createKeel } from 'evenkeel';
import { describe, expect, test } from 'vitest';
import { guardModel } from './index.ts';

const chunk = (choice) => JSON.stringify({ id: 'c', created: 1, model: 'local', choices: [{ index: 0, ...choice }] });
const TEXT = chunk({ delta: { role: 'assistant', content: 'Whole.' }, finish_reason: null });

const PROVIDERS = {
  openai: (settings) => createOpenAI(settings).chat('local'),
  'openai-compatible': (settings) => createOpenAICompatible({ ...settings, name: 'local' })('local'),
};

describe.each(Object.entries(PROVIDERS))('%s, with a server that reports no usage', (_name, make) => {
  function modelThatSends(...events) {
    const body = events.map((event) => `data: ${event}\n\n`).join('');
    const fetch = async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
    return make({ baseURL: 'http://127.0.0.1:1', apiKey: 'test', fetch });
  }
  function guarded(model) {
    const keel = createKeel({ retry: false });
    return keel.run({}, () => streamText({ model: guardModel(keel, model), prompt: 'Go.', onError() {} }).text);
  }

  test('a finish reason that the SDK does not know ends the reply', async () => {
    const model = modelThatSends(TEXT, chunk({ delta: {}, finish_reason: 'eos' }));
    expect(await guarded(model)).toMatchObject({ value: 'Whole.' });
  });

  test('[DONE] ends a reply that has no finish reason, unless the SDK alone reports an error', async () => {
    const model = modelThatSends(TEXT, '[DONE]');
    const errors = [];
    await streamText({ model, prompt: 'Go.', onError: ({ error }) => errors.push(error) }).consumeStream();
    const { value } = await guarded(model).catch(() => ({}));
    expect(value).toBe(errors.length === 0 ? 'Whole.' : undefined);
  });

  test('a reply with neither was cut', async () => {
    await expect(guarded(modelThatSends(TEXT))).rejects.toThrow(/ended/);
  });
});
