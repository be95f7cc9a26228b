import { inOrder } from '@evenkeel/scenarios';
import { generateText, streamText, tool } from 'ai';
import { createKeel, TransientError } from 'evenkeel';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { setUp } from '../test/setup.ts';
import { currentCall, guardApproval, guardTools, pendingApprovals } from './index.ts';
import { sdkMajor } from './sdk-version.ts';

const inputSchema = z.object({ to: z.string().optional() });
const callOnce = inOrder({ calls: [['act', { to: 'ann' }]] });
const down = () => {
  throw new TransientError('It is down.', { reason: 'server' });
};

test('a result reaches the caller and the model as it would unguarded', async () => {
  const { keel, settings, requests } = await setUp(callOnce);
  const tools = guardTools(keel, { act: tool({ inputSchema, execute: async () => ({ total: 3 }) }) });
  const { value } = await keel.run(
    {},
    async () => (await generateText({ ...settings, tools })).steps[0].toolResults[0].output,
  );
  expect(value).toEqual({ total: 3 });
  expect(requests[1].results).toEqual(['{"total":3}']);
});

test('the model is told of a failure as JSON, without the secret in it', async () => {
  const { keel, ask, requests } = await setUp(callOnce);
  const secret = `sk-${'a1B2'.repeat(10)}`;
  const execute = () => Promise.reject(Object.assign(new Error(`No such page for ${secret}`), { status: 404 }));
  await keel.run({}, () => ask(false, { tools: guardTools(keel, { act: tool({ inputSchema, execute }) }) }));
  // Newer providers wrap the text of an error.
  const [told] = requests[1].results;
  expect(JSON.parse(JSON.parse(told).error ?? told)).toMatchObject({
    status: 'failed',
    errors: [{ reason: 'not_found' }],
  });
  expect(requests[1].results[0]).not.toContain(secret);
});

test('an unlisted tool is a write, and is not retried on a guess', async () => {
  const { keel, ask } = await setUp(callOnce);
  const execute = vi.fn(down);
  const result = await keel.run({}, () =>
    ask(false, { tools: guardTools(keel, { act: tool({ inputSchema, execute }) }) }),
  );
  expect(result).toMatchObject({ reason: 'in_doubt' });
  expect(execute).toHaveBeenCalledOnce();
});

test('each attempt of an idempotent tool sees the same key', async () => {
  const { keel, ask } = await setUp(callOnce);
  const keys = [];
  const act = tool({
    inputSchema,
    execute: async () => (keys.push(currentCall().idempotencyKey) < 2 ? down() : 'Done.'),
  });
  await keel.run({}, () => ask(false, { tools: guardTools(keel, { act }, { act: { effect: 'idempotent' } }) }));
  expect(keys).toEqual([expect.any(String), keys[0]]);
  expect(currentCall).toThrow(/outside a guarded tool/);
});

test("a fallback's note is added to what toModelOutput gives", async () => {
  const { keel, ask, requests } = await setUp(callOnce);
  const toModelOutput = (given) => ({ type: 'text', value: `${sdkMajor === 5 ? given : given.output} rows` });
  const act = tool({ inputSchema, execute: down, toModelOutput });
  await keel.run({}, () =>
    ask(true, { tools: guardTools(keel, { act }, { act: { effect: 'read', fallback: () => 3 } }) }),
  );
  expect(JSON.parse(requests[1].results[0])).toMatchObject({ status: 'degraded', data: '3 rows' });
});

test('a generator tool keeps its progress, and is retried after a failure midway', async () => {
  const { keel, settings, requests } = await setUp(callOnce);
  async function* execute() {
    yield 'Working';
    yield currentCall().attempt === 1 ? down() : 'Done';
  }
  const tools = guardTools(keel, { act: tool({ inputSchema, execute }) }, { act: { effect: 'read' } });
  const { value } = await keel.run({}, async () => {
    const parts = await Array.fromAsync(streamText({ ...settings, tools }).fullStream);
    return parts.filter((part) => part.preliminary).map((part) => part.output);
  });
  expect(value).toEqual(['Working', 'Working', 'Done']);
  expect(requests[1].results).toEqual(['Done']);
});

test('tools without execute, and those set to false, are left as they are', () => {
  const tools = { client: tool({ inputSchema }), own: tool({ inputSchema, execute: down }) };
  const guarded = guardTools(createKeel(), tools, { own: false });
  expect(guarded.client).toBe(tools.client);
  expect(guarded.own).toBe(tools.own);
});

test('options for a tool that does not exist are refused', () => {
  expect(() => guardTools(createKeel(), { act: tool({ inputSchema }) }, { atc: { effect: 'read' } })).toThrow(
    'guardTools: there is no tool named atc; the tools are act',
  );
});

const WAYS_TO_ASK = {
  needsApproval: { own: { needsApproval: async ({ to }) => to === 'ann' } },
  'toolApproval by tool': { toolApproval: guardApproval({ act: 'user-approval' }) },
  'a toolApproval function': { toolApproval: guardApproval(() => ({ type: 'user-approval' })) },
};

describe.each(Object.entries(WAYS_TO_ASK))('%s', (_way, { own, toolApproval }) => {
  test.skipIf(toolApproval && sdkMajor < 7).each([
    [false, { approved: true }, /Sent/],
    [true, true, /Sent/],
    [false, { approved: false, reason: 'Not her.' }, /refused this call: Not her/],
    [true, 'no', /refused this call/],
  ])('waits (stream: %s), and goes on with the answer %j', async (stream, answer, told) => {
    const { keel, ask, requests } = await setUp(callOnce);
    const execute = vi.fn(async () => 'Sent.');
    const tools = guardTools(keel, { act: tool({ inputSchema, execute, ...own }) });
    const attempt = () => keel.run({ id: 'a' }, () => ask(stream, { tools, toolApproval }));

    expect(await attempt()).toMatchObject({ reason: 'waiting' });
    const [pending] = await pendingApprovals(keel, 'a');
    expect(pending.request).toEqual({ tool: 'act', input: { to: 'ann' } });
    await keel.runs.answer('a', pending.name, answer);
    expect(await attempt()).toMatchObject({ value: 'All done.' });
    expect(requests.map(({ results }) => results)).toEqual([[], [expect.stringMatching(told)]]);
    expect(execute).toHaveBeenCalledTimes(told.test('Sent') ? 1 : 0);
  });
});

describe.each([
  ['needsApproval', (asks) => ({ own: { needsApproval: async () => asks() } })],
  ['toolApproval', (asks) => ({ toolApproval: guardApproval(() => (asks() ? 'user-approval' : undefined)) })],
])('when %s has changed its mind on a resume', (way, settingsFor) => {
  const check = test.skipIf(way === 'toolApproval' && sdkMajor < 7);
  async function setUpPolicy(asks) {
    const { keel, ask, requests } = await setUp(callOnce);
    const { own, toolApproval } = settingsFor(asks);
    const execute = vi.fn(async () => 'Sent.');
    const tools = guardTools(keel, { act: tool({ inputSchema, execute, ...own }) });
    const body = () => ask(false, { tools, toolApproval });
    return { keel, execute, requests, attempt: (signal) => keel.run({ id: 'a', signal }, body) };
  }

  check('a refusal holds', async () => {
    const verdicts = [true];
    const { keel, execute, requests, attempt } = await setUpPolicy(() => verdicts.shift());
    await attempt();
    await keel.runs.answer('a', (await pendingApprovals(keel, 'a'))[0].name, false);
    expect(await attempt()).toMatchObject({ status: 'completed' });
    expect([execute.mock.calls, requests[1].results]).toEqual([[], [expect.stringMatching(/refused this call/)]]);
  });

  check('a call that a stop kept from running is asked about', async () => {
    const caller = new AbortController();
    const { execute, attempt } = await setUpPolicy(() => caller.signal.aborted || caller.abort());
    expect(await attempt(caller.signal)).toMatchObject({ reason: 'cancelled' });
    expect([(await attempt()).reason, execute.mock.calls]).toEqual(['waiting', []]);
  });
});

test('needsApproval is not asked again about a call that has run', async () => {
  const { keel, ask } = await setUp(callOnce);
  const execute = vi.fn(async () => 'Sent.');
  const needsApproval = async () => execute.mock.calls.length > 0;
  const tools = guardTools(keel, { act: tool({ inputSchema, execute, needsApproval }) });
  const attempt = () => keel.run({ id: 'a' }, (run) => ask(false, { tools }).then(() => run.waitFor('review')));
  await attempt();
  await keel.runs.answer('a', 'review', true);
  expect([(await attempt()).status, execute.mock.calls.length]).toEqual(['completed', 1]);
});

test('a tool may return an instance of a class, and a resume shows the model the same', async () => {
  class Order {
    placed = new Date(0);
    total = { toJSON: () => '3.50' };
    cancel = () => {};
  }
  const { keel, ask, requests } = await setUp(callOnce);
  const tools = guardTools(keel, { act: tool({ inputSchema, execute: async () => new Order() }) });
  const attempt = () => keel.run({ id: 'a' }, (run) => ask(false, { tools }).then(() => run.waitFor('review')));
  await attempt();
  await attempt();
  expect(requests.map(({ results }) => results)).toEqual([[], [JSON.stringify(new Order())]]);
});
