import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inOrder, startModel, TOKENS_PER_REPLY } from '@evenkeel/scenarios';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { RUNTIMES } from './start.ts';

const refundOnce = inOrder({ calls: [['refund', { order: 7 }]] });
/** The first request of each test meets a rate limit. */
function script(request) {
  if (request.prompts[0] === 'Think.') return { cutAfter: 'Well', stalls: true };
  return request.serial === 1 ? { status: 429 } : refundOnce(request);
}

describe.each(Object.entries(RUNTIMES))('%s', (name, start) => {
  let model;
  let app;
  const get = async (path) => (await fetch(app.url + path)).json();

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'evenkeel-runtime-'));
    model = await startModel(script);
    app = await start(folder, model.baseUrl);
    return async () => {
      await Promise.all([app.stop(), model.close()]);
      rmSync(folder, { recursive: true });
    };
  });
  beforeEach(() => void model.requests.splice(0));

  test('a tool is retried', async () => {
    expect(await get('/retry')).toMatchObject({ value: { status: 'ok', data: 2 } });
  });

  test('a loop is stopped', async () => {
    expect(await get('/loop')).toMatchObject({ reason: 'loop' });
  });

  test('a timeout fires in each request, also when another has just ended', async () => {
    const results = await Promise.all([get('/retry'), get('/timeout'), get('/timeout')]);
    for (const result of [...results.slice(1), await get('/timeout')])
      expect(result).toMatchObject({ value: { errors: [{ reason: 'timeout' }] } });
  });

  test('requests take turns at a stated concurrency', async () => {
    expect(await Promise.all([1, 2, 3].map(() => get('/pace')))).toMatchObject(Array(3).fill({ value: { data: 0 } }));
  });

  test.each(['/outage', '/stated-rate'])(
    'requests that wait out one %s all finish, though the first ends before them',
    async (path) => {
      const results = await Promise.all(Array.from({ length: 8 }, () => get(path)));
      expect(results).toMatchObject(Array(8).fill({ value: { data: 'Back.' } }));
    },
  );

  test.each(['/generate', '/stream'])('%s gets through a rate limit, is priced, and replays', async (path) => {
    const result = await get(path);
    expect(result).toMatchObject({ value: 'All done.', usage: { tokens: 2 * TOKENS_PER_REPLY } });
    expect(result.usage.usd).toBeCloseTo((2 * (60 * 0.15 + 40 * 0.075 + 20 * 0.6)) / 1e6, 9);
    expect([model.requests.length, await get('/refunds')]).toEqual([3, [7]]);
  });

  test('a chat turn streams, and a second POST of it repeats no write', async () => {
    const messages = [{ id: 'm1', role: 'user', parts: [{ type: 'text', text: 'Refund order 7.' }] }];
    const body = JSON.stringify({ id: 'chat', trigger: 'submit-message', messages });
    const post = async () =>
      (
        await fetch(`${app.url}/api/chat`, { method: 'POST', body, headers: { 'content-type': 'application/json' } })
      ).text();
    const answers = [...(await Promise.all([post(), post()])), await post()];
    expect(answers).toEqual(Array(3).fill(expect.stringContaining('done.')));
    expect([model.requests.length, await get('/refunds')]).toEqual([3, [7]]);
    expect((await fetch(`${app.url}/api/chat/chat/stream`)).ok).toBe(true);
  });

  test("one request stops the chat turn of another, and the model's connection closes", async () => {
    const messages = [{ id: 'm1', role: 'user', parts: [{ type: 'text', text: 'Think.' }] }];
    const body = JSON.stringify({ id: 'slow', trigger: 'submit-message', messages });
    const reply = await fetch(`${app.url}/api/chat`, {
      method: 'POST',
      body,
      headers: { 'content-type': 'application/json' },
    });
    await expect.poll(() => model.requests.length).toBe(1);
    expect((await fetch(`${app.url}/api/chat/slow/stream`, { method: 'DELETE' })).ok).toBe(true);
    expect(await reply.text()).toContain('cancelled');
    await model.requests[0].closed;
  });

  test('SQLite keeps a run where the runtime has it, and is refused where it has not', async () => {
    const expected = {
      Bun: { status: 'completed', value: 1 },
      workerd: { threw: expect.stringMatching(/^Cannot open/) },
    };
    expect(await get('/sqlite')).toMatchObject(expected[name]);
  });
});
