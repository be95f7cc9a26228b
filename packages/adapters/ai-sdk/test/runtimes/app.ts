// A server for Bun and workerd. As in a real one, its keel is made once and serves every request.
import { createOpenAI } from '@ai-sdk/openai';
import { generateText, stepCountIs, streamText, tool } from 'ai';
import { createKeel, sqliteStore, TransientError } from 'evenkeel';
import { z } from 'zod';
import { chatRoute, guardModel, guardTools } from '../../src/index.ts';

const keel = createKeel({ heal: true, retry: { baseDelayMs: 1 } });
const model = guardModel(keel, createOpenAI({ baseURL: process.env.MODEL_URL, apiKey: 'test' }).chat('gpt-4o-mini'));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const refunds = [];
const refund = tool({
  inputSchema: z.object({ order: z.number() }),
  execute: async ({ order }) => refunds.push(order),
});
const settings = { model, tools: guardTools(keel, { refund }), stopWhen: stepCountIs(5) };
const chat = chatRoute(keel, {
  user: () => 'ann',
  respond: ({ messages }) => streamText({ ...settings, messages, onError() {} }),
});

const hang = keel.tool('hang', () => new Promise(() => {}), {
  effect: 'read',
  timeoutMs: 200,
  retry: false,
  heal: false,
});
const search = keel.tool('search', async () => 'No results.', { effect: 'read' });
const flaky = keel.tool(
  'flaky',
  async (_input, { attempt }) =>
    attempt > 1 ? attempt : Promise.reject(new TransientError('Down.', { reason: 'server' })),
  { effect: 'read' },
);
let running = 0;
async function work() {
  const alongside = running++;
  await sleep(100);
  running--;
  return alongside;
}
const oneAtATime = keel.tool('one_at_a_time', work, { effect: 'read', pace: { concurrency: 1 } });

let downUntil;
async function recover() {
  downUntil ??= Date.now() + 500;
  if (Date.now() < downUntil) throw Object.assign(new Error('Down.'), { status: 503 });
  return 'Back.';
}
const down = keel.tool('down', recover, { effect: 'read' });

const metered = keel.tool('metered', async () => 'Back.', { effect: 'read', pace: { requestsPerMinute: 240 } });

async function resumed(on, id, body) {
  const attempt = () =>
    on.run({ id, budget: { usd: 1 } }, async (run) => [await body(run), await run.waitFor('review')][0]);
  await attempt();
  await on.runs.answer(id, 'review');
  return attempt();
}

function stored(store) {
  let steps = 0;
  return resumed(createKeel({ store }), 'stored', (run) => run.step('count', () => ++steps));
}

const ROUTES = {
  '/retry': () => keel.run({}, () => flaky()),
  '/timeout': () => keel.run({}, () => hang()),
  '/pace': () => keel.run({}, () => oneAtATime()),
  '/outage': () => keel.run({}, () => down()),
  '/stated-rate': () => keel.run({}, () => metered()),
  '/loop': () =>
    keel.run({}, async () => {
      for (;;) await search('refunds');
    }),
  '/generate': () => resumed(keel, 'generate', async () => (await generateText({ ...settings, prompt: 'Go.' })).text),
  '/stream': () => resumed(keel, 'stream', () => streamText({ ...settings, prompt: 'Go.' }).text),
  '/refunds': () => refunds.splice(0),
  '/sqlite': () => stored(sqliteStore(`${process.env.DATA}/runs.db`)),
};

export default {
  // Bun reads these two.
  hostname: '127.0.0.1',
  port: 0,
  async fetch(request) {
    const route = ROUTES[new URL(request.url).pathname];
    if (!route) return chat[request.method](request);
    try {
      return Response.json(await route());
    } catch (error) {
      return Response.json({ threw: error.message });
    }
  },
};
