import { createOpenAI } from '@ai-sdk/openai';
import { modelForTest } from '@evenkeel/scenarios/testing';
import { readUIMessageStream, streamText } from 'ai';
import { createKeel } from 'evenkeel';
import { expect, it } from 'vitest';
import { sdkIsAtLeast } from '../test/setup.ts';
import { guardModel, withResetSteps } from './index.ts';

it.runIf(sdkIsAtLeast('7.0.91')).each([{ cutAfter: 'Yes, drop it' }, { failAfter: 'Yes, drop it' }])(
  'a UI takes back the text of %o, live and replayed',
  async (bad) => {
    const whole = 'Yes, drop it after the backup.';
    const { baseUrl, requests } = await modelForTest(({ serial }) => (serial === 1 ? bad : { text: whole }));
    const keel = createKeel();
    const model = guardModel(keel, createOpenAI({ baseURL: baseUrl, apiKey: 'test' }).chat('gpt-4o-mini'));
    const seen = [];
    const body = async (run) => {
      const result = streamText({ model, prompt: 'Can I?', streamRetries: 1, onError() {} });
      const messages = await Array.fromAsync(
        readUIMessageStream({ stream: withResetSteps(result.toUIMessageStream()) }),
      );
      seen.push([
        messages.at(-1).parts.flatMap(({ text }) => text ?? []),
        await result.text,
        (await result.responseMessages)[0].content.length,
      ]);
      await run.waitFor('go');
    };
    for (const _ of [1, 2]) await keel.run({ id: 'r' }, body);
    expect([seen, requests.length]).toEqual([Array(2).fill([[whole], whole, 1]), 2]);
  },
);
