import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { httpError, inProcess, quickKeel, tempFolder } from '../../test/support.ts';
import { memoryStore, sqliteStore } from '../index.ts';

function shop({ store = memoryStore(), send = (_input, _context) => {}, ...options } = {}) {
  const { keel } = quickKeel({ store, breaker: false });
  const sent = [];
  const fn = async (input, context) => {
    sent.push(context.idempotencyKey);
    const receipt = `receipt ${sent.length}`;
    await send(input, context);
    return receipt;
  };
  const refund = keel.tool('refund', fn, { effect: 'write', once: 'thread', ...options });
  const turn = (id, more = {}, order = 7) => keel.run({ id, thread: 'chat', ...more }, () => refund({ order }));
  return { keel, store, sent, refund, turn };
}
const failsFirst = (times, error) => () => {
  if (times-- > 0) throw error;
};
const FIRST = { status: 'ok', data: 'receipt 1', suggestion: expect.stringContaining('earlier in this conversation') };

test('a later turn gets the first result, and the write is not sent again', async () => {
  const { keel, turn, sent } = shop();
  expect((await turn('a')).value).toEqual({ status: 'ok', data: 'receipt 1' });
  expect((await turn('b')).value).toEqual(FIRST);
  expect(sent).toHaveLength(1);
  const listed = await keel.runs.list();
  expect(listed.map(({ id, thread }) => [id, thread]).sort()).toEqual([
    ['a', 'chat'],
    ['b', 'chat'],
  ]);
  expect(await keel.runs.list({ thread: 'other' })).toEqual([]);
  expect(await keel.runs.due()).toEqual([]);
});

test('another input, thread or tenant is another write', async () => {
  const { turn, sent } = shop();
  await turn('a');
  await turn('b', {}, 8);
  await turn('c', { thread: 'other' });
  await turn('d', { tenant: 'acme' });
  expect(sent).toHaveLength(4);
});

test('once: true stays within a run, and so does a run with no thread', async () => {
  const perRun = shop({ once: true });
  await perRun.turn('a');
  await perRun.turn('b');
  expect(perRun.sent).toHaveLength(2);

  const { keel, refund, sent } = shop();
  for (const id of ['a', 'b']) await keel.run({ id }, () => Promise.all([refund(1), refund(1)]));
  expect(sent).toHaveLength(2);
});

test('turns at the same time send it once, and all get its result', async () => {
  const { turn, sent } = shop({ send: () => delay(30) });
  const results = await Promise.all(['a', 'b', 'c', 'd'].map((id) => turn(id)));
  expect(results.map(({ value }) => value.data)).toEqual(Array(4).fill('receipt 1'));
  expect(sent).toHaveLength(1);
});

test('a turn that waits for another can be cancelled', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const { turn, sent } = shop({ send: () => promise });
  const first = turn('a');
  await vi.waitFor(() => expect(sent).toHaveLength(1));
  expect(await turn('b', { signal: AbortSignal.timeout(30) })).toMatchObject({ reason: 'cancelled' });
  resolve();
  await first;
  expect((await turn('b')).value).toEqual(FIRST);
});

test('a write that was refused, undone or restarted may be sent by a later turn', async () => {
  const { keel, turn, sent } = shop({ send: failsFirst(1, httpError(400)), undo() {} });
  expect((await turn('a')).value.status).toBe('failed');
  expect((await turn('b')).value.data).toBe('receipt 2');
  await keel.runs.rollback('b');
  expect((await turn('c')).value.data).toBe('receipt 3');
  await keel.runs.restart('c', { repeatWrites: true });
  expect((await turn('d')).value.data).toBe('receipt 4');
  expect((await turn('c')).value.data).toBe('receipt 4');
  expect(sent).toHaveLength(4);
});

test('rolling back a turn that only repeated the write undoes nothing', async () => {
  const undo = vi.fn();
  const { keel, turn } = shop({ undo });
  await turn('a');
  await turn('b');
  await keel.runs.rollback('b');
  expect(undo).not.toHaveBeenCalled();
  expect((await turn('c')).value).toEqual(FIRST);
});

test.each([
  [{ done: true, value: 'seen' }, 'seen', 1],
  [{ done: false }, 'receipt 2', 2],
])('a doubt stops later turns until it is settled as %o', async (resolution, data, sends) => {
  const { keel, turn, sent } = shop({ send: failsFirst(1, httpError(500)) });
  await turn('a');
  const [{ callId }] = (await keel.runs.inspect('a')).inDoubt;
  expect(await turn('b')).toMatchObject({
    reason: 'in_doubt',
    message: expect.stringContaining(`keel.runs.resolve("a", '${callId}'`),
  });
  expect((await keel.runs.inspect('b')).inDoubt).toEqual([]);
  await keel.runs.resolve('a', callId, resolution);
  expect((await turn('b')).value.data).toBe(data);
  expect((await turn('a')).value.data).toBe(data);
  expect(sent).toHaveLength(sends);
});

test.each([
  [{ done: true, value: 'found' }, 'found', 1],
  [{ done: false }, 'receipt 2', 2],
])("a later turn asks reconcile with the first turn's key, and hears %o", async (answer, data, sends) => {
  const reconcile = vi.fn().mockResolvedValueOnce(undefined).mockResolvedValue(answer);
  const { turn, sent } = shop({ send: failsFirst(1, httpError(500)), reconcile });
  expect(await turn('a')).toMatchObject({ reason: 'in_doubt' });
  expect((await turn('b')).value.data).toBe(data);
  expect(reconcile.mock.lastCall[1].idempotencyKey).toBe(sent[0]);
  expect((await turn('a')).value.data).toBe(data);
  expect(sent).toHaveLength(sends);
});

test("a later turn finishes an idempotent write with the first turn's key", async () => {
  const { turn, sent } = shop({ effect: 'idempotent', send: failsFirst(1, httpError(500)), retry: false });
  expect(await turn('a')).toMatchObject({ reason: 'in_doubt' });
  expect((await turn('b')).value.data).toBe('receipt 2');
  expect((await turn('a')).value.data).toBe('receipt 2');
  expect(sent).toEqual([sent[0], sent[0]]);
});

test('a write that returns after its turn has timed out serves the next turn', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const { turn, sent, store } = shop({ send: () => promise, timeoutMs: 20 });
  expect(await turn('a')).toMatchObject({ reason: 'in_doubt' });
  resolve();
  await vi.waitFor(async () => expect((await store.getInbox('a')).size).toBe(1));
  expect((await turn('b')).value).toEqual(FIRST);
  expect(sent).toHaveLength(1);
});

test('it holds for a tool that serves as a fallback', async () => {
  const { keel, refund, turn, sent } = shop();
  const primary = keel.tool('primary', () => Promise.reject(httpError(429)), { effect: 'write', fallback: refund });
  const byFallback = (id) => keel.run({ id, thread: 'chat' }, () => primary({ order: 7 }));
  expect((await byFallback('a')).value).toMatchObject({ status: 'degraded', data: 'receipt 1' });
  expect((await turn('b')).value).toEqual(FIRST);
  expect((await byFallback('c')).value).toEqual(FIRST);
  expect(sent).toHaveLength(1);
});

test('a pruned turn leaves the fact of its write, without the result', async () => {
  const { keel, turn, sent, store } = shop({ undo() {} });
  await turn('a');
  await turn('undone', {}, 8);
  await keel.runs.rollback('undone');
  expect((await keel.runs.prune({ olderThanMs: 0 })).sort()).toEqual(['a', 'undone']);
  expect(JSON.stringify(await store.listRuns({ limit: 9 }))).not.toContain('receipt');
  expect((await turn('a')).value).toMatchObject({
    status: 'failed',
    suggestion: expect.stringContaining('took effect'),
  });
  expect((await turn('b', {}, 8)).value.data).toBe('receipt 3');
  expect(sent).toHaveLength(3);
});

test('a resume keeps its thread, may be given one, and cannot change it', async () => {
  const { keel, refund, turn, sent } = shop();
  const body = async (run) => refund(await run.waitFor('order'));
  await turn('a');
  await keel.run({ id: 'b' }, body);
  await keel.run({ id: 'b', thread: 'chat' }, body);
  await expect(keel.run({ id: 'b', thread: 'other' }, body)).rejects.toThrow('different thread');
  await keel.runs.answer('b', 'order', { order: 7 });
  expect((await keel.run({ id: 'b' }, body)).value).toEqual(FIRST);
  expect(sent).toHaveLength(1);
});

test('a turn whose claim was taken from it does not send', async () => {
  const inner = memoryStore({ leaseMs: 100 });
  const { promise: woken, resolve: wake } = Promise.withResolvers();
  let isPaused = false;
  // The first turn freezes just before it saves its intent, and so does the renewal of its claim.
  const write = async (lease, change) => {
    isPaused ||= change.put?.some(({ body }) => body.includes('"doubt"'));
    if (isPaused) await woken;
    return inner.write(lease, change);
  };
  const slow = shop({ store: { ...inner, write } });
  const other = shop({ store: inner });
  const frozen = slow.turn('a');
  await vi.waitFor(() => expect(isPaused).toBe(true));
  await other.turn('b');
  wake();
  await expect(frozen).rejects.toMatchObject({ code: 'lease_lost' });
  expect((await other.turn('a')).value).toEqual(FIRST);
  expect([slow.sent.length, other.sent.length]).toEqual([0, 1]);
});

test('however the store fails under turns that run together, each order is refunded once', async () => {
  const turns = fc.array(fc.record({ order: fc.nat(1), failsAt: fc.nat(9) }), { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(turns, async (plans) => {
    const inner = memoryStore({ leaseMs: 500 });
    const bank = [];
    const play = async ({ order, failsAt }, index) => {
      let left = failsAt;
      const flaky =
        (method) =>
        (...args) =>
          left-- === 0 ? Promise.reject(new Error('disk')) : inner[method](...args);
      const { turn } = shop({
        store: { ...inner, write: flaky('write'), acquire: flaky('acquire'), getEntries: flaky('getEntries') },
        send: (input, { idempotencyKey }) => bank.push({ ...input, idempotencyKey }),
        reconcile: (_, context) => ({ done: bank.some((one) => one.idempotencyKey === context.idempotencyKey) }),
      });
      return vi.waitFor(() => turn(`turn-${index}`, {}, order), { timeout: 30_000, interval: 5 });
    };
    const results = await Promise.all(plans.map(play));
    expect(results.map(({ value }) => value?.status)).toEqual(plans.map(() => 'ok'));
    expect(bank.map(({ order }) => order).sort()).toEqual([...new Set(plans.map(({ order }) => order))].sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('processes that race on SQLite send it once', async () => {
  const folder = tempFolder();
  const results = await Promise.all(['a', 'b', 'c'].map((id) => inProcess('thread-turn.ts', folder, id)));
  const [winner, ...others] = readFileSync(join(folder, 'refunds'), 'utf8').trim().split('\n');
  expect(others).toEqual([]);
  expect(results.map(({ value }) => value.data)).toEqual([winner, winner, winner]);
});

test('a turn that is killed in the write leaves the next one in doubt', async () => {
  const folder = tempFolder();
  expect(await inProcess('thread-turn.ts', folder, 'a', 'crash')).toEqual({ killed: true });
  const { turn, sent } = shop({ store: sqliteStore(join(folder, 'runs.db')) });
  expect(await turn('b')).toMatchObject({ reason: 'in_doubt' });
  expect(sent).toEqual([]);
});

test('a claim in format 1 still holds, and a newer one is refused', async () => {
  const { id, status, data } = JSON.parse(
    readFileSync(new URL('../../test/fixtures/claim-1.json', import.meta.url), 'utf8'),
  );
  const { turn, sent, store } = shop();
  const save = async (text) => {
    const { lease } = await store.acquire(id, { status, data: text, createdAt: 0 });
    await store.write(lease, { run: { status, data: text }, release: true });
  };
  await save(data);
  expect((await turn('b')).value.suggestion).toContain('took effect');
  await save('{"format":2}');
  await expect(turn('c')).rejects.toMatchObject({ code: 'newer_format' });
  expect(sent).toEqual([]);
});
