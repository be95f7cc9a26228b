import { inOrder } from '@evenkeel/scenarios';
import { tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { setUp } from '../test/setup.ts';
import { guardTools } from './index.ts';

const halfThenWhole = ({ serial }) => (serial === 1 ? { failAfter: 'Half an' } : { text: 'Whole.' });

test('a body may catch a refused request, and complete', async () => {
  const { keel, ask } = await setUp(() => ({ status: 400 }));
  expect(await keel.run({}, () => ask(true).catch(() => 'Sorry.'))).toMatchObject({ value: 'Sorry.' });
});

test('a resume asks again for a request that was refused', async () => {
  const { keel, ask } = await setUp(({ serial }) => (serial === 1 ? { status: 400 } : { text: 'Whole.' }));
  const attempt = () => keel.run({ id: 'a' }, () => ask(true));
  await expect(attempt()).rejects.toMatchObject({ reason: 'invalid_input' });
  expect(await attempt()).toMatchObject({ value: 'Whole.' });
});

test('a body may ask again after half an answer, and complete', async () => {
  const { keel, ask } = await setUp(halfThenWhole);
  const body = async () => {
    await ask(true).catch(() => {});
    return ask(true, { prompt: 'Once more.' });
  };
  expect(await keel.run({}, body)).toMatchObject({ value: 'Whole.' });
});

test('a step does not save half an answer', async () => {
  const { keel, ask } = await setUp(halfThenWhole);
  const attempt = () => keel.run({ id: 'a' }, (run) => run.step('answer', () => ask(true)));
  await expect(attempt()).rejects.toMatchObject({ kind: 'transient' });
  expect(await attempt()).toMatchObject({ value: 'Whole.' });
});

test('a sub-agent whose stream fails is a failed tool, and its parent goes on', async () => {
  const parent = inOrder({ calls: [['research', {}]] });
  const { keel, ask, requests } = await setUp((request) =>
    request.prompts[0] === 'Look.' ? { failAfter: 'Half an' } : parent(request),
  );
  const research = tool({ inputSchema: z.object({}), execute: () => ask(true, { prompt: 'Look.' }) });
  const tools = guardTools(keel, { research }, { research: { effect: 'read', retry: false } });
  expect(await keel.run({}, () => ask(true, { tools }))).toMatchObject({ value: 'All done.' });
  expect(requests.at(-1).results).toEqual([expect.stringContaining('failed')]);
});
