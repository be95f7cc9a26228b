// The SDK resumes by approval responses in the messages. That must work under the guard too.
import { createOpenAI } from '@ai-sdk/openai';
import { modelForTest } from '@evenkeel/scenarios/testing';
import { generateText, stepCountIs, streamText, tool } from 'ai';
import { createKeel } from 'evenkeel';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { sdkIsAtLeast } from '../test/setup.ts';
import { guardModel, guardTools } from './index.ts';
import { sdkMajor } from './sdk-version.ts';

const BOTH = { calls: ['look', 'send'].map((name) => [name, { to: 'ann' }]) };
const BY_THE_SETTING = { settings: { toolApproval: { send: 'user-approval' } } };
const BY_THE_TOOL = { needsApproval: true, options: { send: { effect: 'write', approval: 'messages' } } };

/** A first request ends with `send` waiting for approval, and a second carries the response. Each may be guarded. */
async function converse({ settings, needsApproval, options }, { stream, approved, guarded }) {
  const { baseUrl, requests } = await modelForTest(({ results }) => (results.length > 0 ? { text: 'Done.' } : BOTH));
  const [keel, work] = [createKeel(), []];
  const model = createOpenAI({ baseURL: baseUrl, apiKey: 'test' }).chat('gpt-4o-mini');
  const toolOf = (name, more) =>
    tool({ inputSchema: z.object({ to: z.string() }), execute: () => `${name} ${work.push(name)}`, ...more });
  const tools = { look: toolOf('look'), send: toolOf('send', { needsApproval }) };

  async function request(messages, isGuarded) {
    const parts = isGuarded
      ? { model: guardModel(keel, model), tools: guardTools(keel, tools, options) }
      : { model, tools };
    const ask = async () => {
      const result = await (stream ? streamText : generateText)({
        ...parts,
        ...settings,
        messages,
        stopWhen: stepCountIs(5),
        onError() {},
      });
      return { text: await result.text, content: await result.content, said: (await result.response).messages };
    };
    return isGuarded ? keel.run({}, ask).then(({ value, reason }) => value ?? { text: reason }) : ask();
  }

  const prompt = { role: 'user', content: 'Go.' };
  const first = await request([prompt], guarded[0]);
  const { approvalId } = first.content.find(({ type }) => type === 'tool-approval-request');
  const response = {
    role: 'tool',
    content: [{ type: 'tool-approval-response', approvalId, approved, reason: 'Because.' }],
  };
  const { text } = await request([prompt, ...first.said, response], guarded[1]);
  return { text, work, seen: requests.map(({ results, unanswered }) => [results, unanswered]) };
}

describe.skipIf(sdkMajor < 6).each([false, true])('stream: %s', (stream) => {
  const ways = [
    ["a tool with approval: 'messages'", BY_THE_TOOL],
    ...(sdkMajor < 7 ? [] : [['toolApproval', BY_THE_SETTING]]),
  ];

  describe.each(ways)('%s', (_way, program) => {
    test.each([
      [true, ['look', 'send']],
      [false, ['look']],
    ])('approved: %s', async (approved, work) => {
      const alone = await converse(program, { stream, approved, guarded: [false, false] });
      expect(alone).toMatchObject({ text: 'Done.', work });
      for (const isFirstGuarded of [false, true])
        expect(await converse(program, { stream, approved, guarded: [isFirstGuarded, true] })).toEqual(alone);
    });
  });

  test("by default the messages, which a client may have written, cannot approve a call in the run's place", async () => {
    const ended = await converse({ needsApproval: true }, { stream, approved: true, guarded: [false, true] });
    // Late releases of version 6 refuse the call themselves, since to them the guarded tool needs no approval.
    const refusesItself = sdkMajor === 6 && sdkIsAtLeast('6.0.347');
    expect(ended).toMatchObject({ text: refusesItself ? 'Done.' : 'waiting', work: ['look'] });
  });

  test('but they can refuse one', async () => {
    const ended = await converse({ needsApproval: true }, { stream, approved: false, guarded: [false, true] });
    expect(ended).toMatchObject({ text: 'Done.', work: ['look'] });
  });
});
