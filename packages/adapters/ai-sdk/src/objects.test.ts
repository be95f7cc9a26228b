import { TOKENS_PER_REPLY } from '@evenkeel/scenarios';
import { generateObject, streamObject } from 'ai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { setUp } from '../test/setup.ts';

const schema = z.object({ city: z.string() });
const OSLO = { text: '{ "city": "Oslo" }' };

const WAYS = {
  generateObject: async (model) => (await generateObject({ model, schema, prompt: 'Where?' })).object,
  async streamObject(model) {
    const result = streamObject({ model, schema, prompt: 'Where?', onError() {} });
    // Before AI SDK 7, `object` waits for a reader.
    const [, object] = await Promise.all([Array.fromAsync(result.partialObjectStream), result.object]);
    return object;
  },
};

describe.each(Object.entries(WAYS))('%s', (_name, ask) => {
  test('is retried and charged, and is not asked again on a resume', async () => {
    const { keel, settings, requests } = await setUp(({ serial }) => (serial === 1 ? { status: 503 } : OSLO));
    const attempt = () =>
      keel.run({ id: 'a' }, async (run) => {
        const object = await ask(settings.model);
        await run.waitFor('review');
        return object;
      });
    await attempt();
    await keel.runs.answer('a', 'review');
    expect(await attempt()).toMatchObject({ value: { city: 'Oslo' }, usage: { tokens: TOKENS_PER_REPLY } });
    expect(requests).toHaveLength(2);
  });

  test('rejects when the provider refuses, and the body may catch that', async () => {
    const { keel, settings } = await setUp(() => ({ status: 400 }));
    expect(await keel.run({}, () => ask(settings.model).catch(() => 'Sorry.'))).toMatchObject({ value: 'Sorry.' });
  });
});
