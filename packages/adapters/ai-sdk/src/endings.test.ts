import { expect, test } from 'vitest';
import { forCaller, forLayers } from './endings.ts';

const FLAT = { inputTokens: 100, outputTokens: 20, totalTokens: 120, reasoningTokens: 5, cachedInputTokens: 40 };
const NESTED = { inputTokens: { total: 100, cacheRead: 40 }, outputTokens: { total: 20, reasoning: 5 } };

test.each(['stop', 'tool-calls', 'other', 'unknown'])('AI SDK 5 gets its own ending back, with %s', (finishReason) => {
  expect(forCaller('v2', forLayers({ finishReason, usage: FLAT }))).toEqual({ finishReason, usage: FLAT });
});

test('a reply from another version, as a fallback or a saved run gives it, has the shape that the caller expects', () => {
  const older = { finishReason: 'length', usage: FLAT };
  const newer = { finishReason: { unified: 'length', raw: 'length' }, usage: NESTED };
  expect(forCaller('v3', forLayers(older))).toEqual(newer);
  expect(forCaller('v2', forLayers(newer))).toEqual(older);
});
