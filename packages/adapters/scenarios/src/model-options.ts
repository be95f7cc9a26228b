import { createKeel, type KeelOptions } from 'evenkeel';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import type { Driver } from './driver.ts';
import type { Script } from './model-server.ts';
import { modelForTest } from './testing.ts';

/** A reply of any framework, for a check that reads only its words. */
const says = (reply: unknown, words: string): boolean => JSON.stringify(reply).includes(words);

/** Declares tests that the options of `keel.model` take effect through an adapter. */
export function testModelOptions(driver: Driver): void {
  async function setUp(script: Script, stream: boolean, keelOptions?: KeelOptions) {
    const { baseUrl, requests } = await modelForTest(script);
    const keel = createKeel({ retry: { baseDelayMs: 1 }, ...keelOptions });
    const task = { keel, baseUrl, stream, model: 'gpt-4o-mini', prompt: 'Go.', tools: [], maxSteps: 5 };
    const ask = (modelOptions: object): Promise<string> => driver.run({ ...task, modelOptions });
    return { keel, requests, ask, run: (modelOptions: object) => keel.run({}, () => ask(modelOptions)) };
  }
  const refusesOnce: Script = ({ serial }) => ({ text: serial === 1 ? 'I cannot help.' : 'Done.' });
  // Only a reply that nobody has seen can be asked for again.
  const whole: KeelOptions = { heal: { stream: 'whole' } };

  describe.each([false, true])(`${driver.name}'s model options, stream: %s`, (stream) => {
    test('failIf has a reply asked for again', async () => {
      const { run, requests } = await setUp(refusesOnce, stream, whole);
      const failIf = (reply: unknown): unknown => says(reply, 'I cannot help.') && { status: 503 };
      expect(await run({ failIf })).toMatchObject({ value: 'Done.' });
      expect(requests).toHaveLength(2);
    });

    test('output refuses a reply, and leaves a good one as it is', async () => {
      const { run } = await setUp(refusesOnce, stream, whole);
      const output = z
        .unknown()
        .refine((reply) => says(reply, 'Done.'), 'It must be done.')
        .transform(() => ({}));
      await expect(run({ output })).rejects.toThrow('It must be done.');
      expect(await run({ output })).toMatchObject({ value: 'Done.' });
    });

    test('usage is read by the function given', async () => {
      const { run } = await setUp(() => ({ text: 'Done.' }), stream);
      expect((await run({ usage: () => ({ inputTokens: 7, outputTokens: 2 }) })).usage.tokens).toBe(9);
    });

    test('passThrough lets by an error that would stop the run', async () => {
      const { run, requests } = await setUp(() => ({ status: 401, message: 'Mine.' }), stream);
      await expect(run({ passThrough: (thrown: Error) => thrown.message.includes('Mine.') })).rejects.toThrow();
      expect(requests).toHaveLength(1);
    });

    test('codec stores the reply, and gives it back on a resume', async () => {
      const { keel, ask, requests } = await setUp(() => ({ text: 'Done.' }), stream);
      const codec = { encode: vi.fn((reply) => ({ reply })), decode: vi.fn(({ reply }) => reply) };
      const texts: string[] = [];
      for (const _life of [1, 2])
        await keel.run({ id: 'a' }, async (run) => run.waitFor(`${texts.push(await ask({ codec }))}`));
      expect([texts, requests.length]).toEqual([['Done.', 'Done.'], 1]);
      expect(codec.decode).toHaveBeenCalledTimes(codec.encode.mock.calls.length);
      expect(codec.encode).toHaveBeenCalled();
    });

    test('compact shortens a conversation that does not fit', async () => {
      const tooLong = { status: 400, code: 'context_length_exceeded', message: 'The context is too long.' };
      const { run, requests } = await setUp(({ serial }) => (serial === 1 ? tooLong : { text: 'Done.' }), stream);
      expect(await run({ compact: driver.withPrompt('Shorter.') })).toMatchObject({ value: 'Done.' });
      expect(requests.map(({ prompts }) => prompts)).toEqual([['Go.'], ['Shorter.']]);
    });
  });

  test(`${driver.name}'s model options: loop.text stops a model that says the same again and again`, async () => {
    const { keel, ask } = await setUp(() => ({ text: 'Let me think about that.' }), false);
    const loop = {
      text: (reply: unknown): string | undefined => (says(reply, 'Let me') ? 'Let me think about that.' : undefined),
    };
    const result = await keel.run({}, async () => {
      for (let round = 0; round < 20; round++) await ask({ loop });
    });
    expect(result).toMatchObject({ reason: 'loop' });
  });

  test.each(['failIf', 'output', 'passThrough', 'usage', 'codec', 'compact', 'loop', 'failif'])(
    `${driver.name}'s model options: a wrong %s is named`,
    async (option) => {
      const { run } = await setUp(() => ({ text: 'Done.' }), false);
      await expect(run({ [option]: 42 })).rejects.toThrow(option);
    },
  );
}
