import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { memoryStore } from 'evenkeel';
import { expect, onTestFinished, test, vi } from 'vitest';
import { jsonLines, workspace } from '../../test/cli.ts';
import { idsOf, supportAgent } from '../../test/stuck-runs.ts';
import { startConsole } from '../index.ts';
import { TraceTail } from './trace-tail.ts';

const CANCEL = JSON.stringify({ target: ['key-1'], action: { type: 'cancel' } });

async function serve(options = {}, counts = { key: 1, doubt: 1 }) {
  const store = memoryStore();
  const agent = supportAgent(store);
  for (const id of idsOf(counts)) await agent.start(id, { order: 7, password: 'hunter2' });
  const { url, token, close } = await startConsole({ store, ...options });
  onTestFinished(close);
  // Unlike fetch, this sends the Host header that it is given.
  const ask = (path, { headers, body, method = body === undefined ? 'GET' : 'POST' } = {}) =>
    new Promise((resolve, reject) => {
      const sent = request(new URL(path, url), { method, headers: { authorization: `Bearer ${token}`, ...headers } });
      sent.on('error', reject).on('response', async (reply) => {
        const text = Buffer.concat(await reply.toArray()).toString();
        resolve({ status: reply.statusCode, headers: reply.headers, text, json: () => JSON.parse(text) });
      });
      sent.end(body);
    });
  return { store, runs: agent.keel.runs, url, token, ask };
}

test('listens on loopback, and gives nothing about a run without its token', async () => {
  const { url, token, ask, runs } = await serve();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#token=[\w-]{32}$/);
  for (const authorization of ['', 'Bearer wrong', token]) {
    for (const path of ['/api/about', '/api/overview', '/api/runs', `/api/run?id=key-1&token=${token}`]) {
      expect((await ask(path, { headers: { authorization } })).status).toBe(401);
    }
    expect((await ask('/api/actions', { headers: { authorization }, body: CANCEL })).status).toBe(401);
  }
  expect((await runs.inspect('key-1')).reason).toBe('fatal');
  const page = await ask('/', { headers: { authorization: '' } });
  expect([page.status, page.text.includes(token)]).toEqual([200, false]);
  expect(page.headers['content-security-policy']).toMatch(/default-src 'none'.*frame-ancestors 'none'/);
});

test('refuses another Host or Origin, even with the token', async () => {
  const { ask, url } = await serve();
  const codeWith = async (headers) => (await ask('/api/actions', { headers, body: CANCEL })).json().error?.code;
  for (const host of ['example.test', 'localhost.example.test', '127.0.0.1.example.test:80']) {
    expect(await codeWith({ host })).toBe('wrong_host');
  }
  for (const origin of ['http://example.test', 'null', 'http://127.0.0.1:1']) {
    expect(await codeWith({ origin })).toBe('wrong_origin');
  }
  expect(await codeWith({ origin: new URL(url).origin })).toBeUndefined();
  expect(await codeWith({ host: 'localhost:9000', origin: 'http://localhost:9000' })).toBeUndefined();
});

test('writes nothing on a GET, or in read-only mode, and shows no secret', async () => {
  const { ask, store } = await serve({ readOnly: true });
  const writes = ['acquire', 'write', 'post', 'deleteRun'].map((method) => vi.spyOn(store, method));
  for (const path of ['/api/overview', '/api/runs?needs=person', '/api/run?id=doubt-1']) {
    const { status, text } = await ask(path);
    expect([status, text.includes('doubt-1'), text.includes('hunter2')]).toEqual([200, true, false]);
  }
  expect((await ask('/api/actions?target=key-1&action=cancel')).status).toBe(404);
  expect((await ask('/api/actions', { body: CANCEL })).json().error.code).toBe('read_only');
  expect(writes.flatMap(({ mock }) => mock.calls)).toEqual([]);
});

test('says what is wrong with a request', async () => {
  const { ask } = await serve();
  const act = (body) => ask('/api/actions', { body: typeof body === 'string' ? body : JSON.stringify(body) });
  const resolve = { type: 'resolve', call: 'refund', done: true };
  for (const [reply, status, message] of [
    [await act('{'), 400, /JSON object/],
    [await act({}), 400, /action.type must be/],
    [await act({ target: {}, action: { type: 'cancel' } }), 400, /filter is empty/],
    [await act({ target: { reason: 'in_doubt' }, action: resolve }), 400, /one run at a time/],
    [await act({ target: Array(5_001).fill('a'), action: { type: 'retry' } }), 413, /up to 5000 runs/],
    [await ask('/api/actions', { body: '{}', headers: { 'content-length': 5e6, connection: 'close' } }), 413, /4 MB/],
    [await ask('/api/runs?status=lost'), 400, /status must be/],
    [await ask('/api/runs?hours=x'), 400, /finite number/],
    [await ask('/api/runs?after=key-1'), 400, /without `at`/],
    [await ask('/api/run?id=nope'), 404, /no run "nope"/],
  ]) {
    expect([reply.status, reply.json().error.message]).toEqual([status, expect.stringMatching(message)]);
  }
});

test('pages through every run', async () => {
  const { ask } = await serve({}, { fine: 70 });
  const first = (await ask('/api/runs')).json();
  const { id, createdAt } = first.rows.at(-1);
  const second = (await ask(`/api/runs?after=${id}&at=${createdAt}`)).json();
  expect([first.total, first.hasMore, second.hasMore]).toEqual([70, true, false]);
  expect(new Set([...first.rows, ...second.rows].map((row) => row.id)).size).toBe(70);
});

test('names a port that is taken', async () => {
  const { url, store } = await serve();
  await expect(startConsole({ store, port: Number(new URL(url).port) })).rejects.toThrow(/in use/);
});

test('a trace with a BOM and CRLF is read, and a damaged one beside it is named', async () => {
  const { path } = workspace();
  mkdirSync(path('logs'));
  const line = JSON.stringify({ evenkeel: 1, type: 'call.started', at: 1, runId: 'r' });
  writeFileSync(path('logs/trace.jsonl'), `\uFEFF${line}\r\n\r\n${line}\r\n`);
  const whole = gzipSync(`${line}\n`);
  writeFileSync(path('logs/old.jsonl.gz'), whole.subarray(0, 12));
  const tail = new TraceTail([path('logs')], 'r');
  expect([(await tail.read()).length, tail.problems]).toEqual([2, [expect.stringContaining('old.jsonl.gz')]]);
  writeFileSync(path('logs/old.jsonl.gz'), whole);
  expect([(await tail.read()).length, tail.problems]).toEqual([3, []]);
});

test("a run's events are followed through a torn line, a rotation and a new file", async () => {
  const { path } = workspace();
  mkdirSync(path('logs'));
  const file = path('logs/trace.jsonl');
  const event = (at, runId = 'é"1') => jsonLines([{ evenkeel: 1, type: 'call.started', at, runId, note: 'é"1' }]);
  const tail = new TraceTail([path('logs'), path('missing.jsonl')], 'é"1');
  const read = async () => (await tail.read()).map(({ at }) => at).sort();

  expect(await read()).toEqual([]);
  writeFileSync(file, event(1) + event(9, 'other'));
  expect(await read()).toEqual([1]);
  appendFileSync(file, event(2) + event(3).slice(0, 60));
  expect(await read()).toEqual([1, 2]);
  appendFileSync(file, event(3).slice(60));
  expect([await read(), await read()]).toEqual([
    [1, 2, 3],
    [1, 2, 3],
  ]);
  renameSync(file, path('logs/old.jsonl'));
  writeFileSync(file, event(4));
  writeFileSync(path('logs/older.jsonl.gz'), gzipSync(event(0)));
  expect(await read()).toEqual([0, 1, 2, 3, 4]);
});
