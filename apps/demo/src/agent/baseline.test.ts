import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../../test/support.ts';
import { openLibrary } from '../documents/library.ts';
import { score } from '../scenarios/score.ts';
import { onStage } from '../scenarios/stage.ts';
import { cutStream, inTurn, outage } from '../services/faults.ts';
import { runBaseline } from './baseline.ts';
import { createTools } from './tools.ts';

const library = await openLibrary(resolve(import.meta.dirname, '../../sample-docs'));
const habits = { atOnce: 8, streams: true, notifiesOfEach: true, waitMs: 30_000 };

function play(faults, { folder = folderWith(), model = 'simulated', ...changes } = {}) {
  const setup = { library, question: 'Why late?', model, folder };
  return onStage(setup, { faults, latencyMs: 0, habits: { ...habits, ...changes } }, async (stage) => {
    const { traffic } = stage.services;
    const result = await runBaseline(stage.job, createTools(stage.toolSettings), () => {}).catch((error) => error);
    return { result, traffic, folder, ...score(folder, traffic, 0) };
  });
}

test('the baseline keeps to Retry-After, and asks again after a cut stream', async () => {
  const model = inTurn(outage(0, 900, { status: 429, retryAfterSeconds: 1 }), cutStream(0));
  expect(await play({ model })).toMatchObject({ refused: 1, cut: 1, reports: 1, drafts: 8, notifiedTwice: 0 });
});

test('its drafts count when it fails, and a restart goes on from them', async () => {
  let requests = 0;
  const first = await play({ model: () => (++requests > 9 ? { status: 401 } : undefined) }, { atOnce: 1 });
  expect(first).toMatchObject({ result: { status: 401 }, reports: 0, drafts: 2, notified: 2 });
  expect(await play({}, { folder: first.folder })).toMatchObject({ reports: 1, drafts: 8, notified: 7 });
});

test('its cap ends a subtask that goes nowhere, and not the report', async () => {
  const { result, reports } = await play({ search: () => ({ status: 401 }) }, { model: 'simulated-stubborn' });
  expect([reports, result[0].text]).toEqual([1, expect.stringContaining('cap')]);
});
