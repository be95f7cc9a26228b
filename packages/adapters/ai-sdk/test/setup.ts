import { createOpenAI } from '@ai-sdk/openai';
import { modelForTest } from '@evenkeel/scenarios/testing';
import { generateText, stepCountIs, streamText } from 'ai';
import sdk from 'ai/package.json' with { type: 'json' };
import { createKeel } from 'evenkeel';
import { guardModel } from '../src/index.ts';

export const sdkIsAtLeast = (version) => sdk.version.localeCompare(version, 'en', { numeric: true }) >= 0;

export async function setUp(script, modelOptions = undefined) {
  const server = await modelForTest(script);
  const keel = createKeel({ retry: { baseDelayMs: 1 } });
  const { chat } = createOpenAI({ baseURL: server.baseUrl, apiKey: 'test' });
  const model = guardModel(keel, chat('gpt-4o-mini'), modelOptions?.(chat));
  const settings = { model, prompt: 'Go.', stopWhen: stepCountIs(20) };
  const ask = async (stream, more = {}) =>
    stream
      ? streamText({ ...settings, onError() {}, ...more }).text
      : (await generateText({ ...settings, ...more })).text;
  return { keel, requests: server.requests, settings, ask };
}
