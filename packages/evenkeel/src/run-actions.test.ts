import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import saved from '../test/fixtures/actions-1.json' with { type: 'json' };
import { createBudget, createKeel, memoryStore, sqliteStore } from './index.ts';

const refused = () => Promise.reject(Object.assign(new Error('Incorrect API key'), { status: 401 }));
const flip = (run) => run && { ...run, data: [...run.data].reverse().join('') };

/** A user's store that keeps its data in a form of its own, on top of one of ours. */
function scrambling(inner) {
  return {
    ...inner,
    async acquire(id, create) {
      const taken = await inner.acquire(id, flip(create));
      return taken && { ...taken, run: flip(taken.run) };
    },
    write: (lease, change) => inner.write(lease, { ...change, run: flip(change.run) }),
    getRun: async (id) => flip(await inner.getRun(id)),
    listRuns: async (query) => (await inner.listRuns(query)).map(flip),
  };
}

function agent(store) {
  const keel = createKeel({ store });
  const world = { hasKey: false, reads: 0 };
  const chat = keel.model('chat', () => (world.hasKey ? 'hello' : refused()));
  const read = keel.tool('read', () => ++world.reads, { effect: 'read' });
  const send = keel.tool('send', () => Promise.reject(new Error('Request timed out')), { effect: 'write' });
  const bodies = {
    done: () => 'done',
    key: () => chat('hi'),
    doubt: () => send({ to: 'a' }),
    throws: (run) => Promise.reject(new Error(`No order ${run.id.length}${run.id}`)),
    async wait(run) {
      return [await run.waitFor('approval', { schema: z.boolean() }), await run.waitFor('approval')];
    },
    async spend() {
      for (let page = 0; page < 5; page++) await read({ page });
    },
  };
  const resume = ({ id }) => keel.run({ id, budget: { calls: 2 }, loop: false }, (run) => bodies[run.input.job](run));
  const start = (id, job, more = {}) =>
    keel
      .run({ id, input: { job, ...more.input }, tenant: more.tenant, budget: { calls: 2 } }, bodies[job])
      .catch(() => {});
  const work = async () =>
    (await keel.runs.recover(resume)).map(({ id, value }) => `${id} ${value.reason ?? value.status}`).sort();
  return { keel, runs: keel.runs, world, start, work };
}

const ids = (runs) => runs.map(({ id }) => id).sort();

describe.each([
  ['SQLite, which has an index', () => sqliteStore(':memory:')],
  ['a store with no index', () => memoryStore()],
  ['a store whose index cannot read its data', () => scrambling(sqliteStore(':memory:'))],
])('on %s', (_, open) => {
  async function incident() {
    const made = agent(open());
    for (const id of ['k1', 'k2', 'k3']) await made.start(id, 'key', { tenant: id === 'k1' ? 'acme' : 'other' });
    for (const id of ['t1', 't2']) await made.start(id, 'throws');
    await made.start('w1', 'wait');
    await made.start('b1', 'spend');
    await made.start('d1', 'doubt');
    await made.start('ok', 'done', { tenant: 'acme', input: { question: 'Wo ist die GRÖSSE 42?' } });
    return made;
  }

  test('counts runs by cause, and each group finds its own runs', async () => {
    const { runs } = await incident();
    await runs.answer('w1', 'approval', true);
    const { groups, ...counts } = await runs.count();
    expect(counts).toEqual({
      total: 9,
      byStatus: { stopped: 6, failed: 2, completed: 1 },
      needs: { person: 7, worker: 1, client: 0 },
    });
    const found = await Promise.all(
      groups.map(async ({ filter, count }) => `${count} ${ids(await runs.list(filter))}`),
    );
    expect([found.slice(0, 2), found.slice(2, 4).sort(), found[4]]).toEqual([
      ['3 k1,k2,k3', '2 t1,t2'],
      ['1 b1', '1 d1'],
      '1 w1',
    ]);
    expect(await runs.count({ tenant: 'acme', status: 'stopped' })).toMatchObject({ total: 1 });
    expect(await runs.count({ deadLetter: true })).toMatchObject({ total: 5 });
  });

  test('filters and searches', async () => {
    const { runs } = await incident();
    const find = async (filter) => ids(await runs.list(filter)).join();
    expect(await find({ search: ' grösse  42' })).toBe('ok');
    expect(await find({ search: 'AUTH chat', tenant: 'other' })).toBe('k2,k3');
    expect(await find({ updatedSince: Date.now() + 1 })).toBe('');
    expect(await find({ updatedSince: Date.now() - 600_000, tenant: 'acme' })).toBe('k1,ok');
    expect(await find({ search: '%' })).toBe('');
    expect(await find({ deadLetter: true })).toBe('b1,d1,k1,k2,k3');
    expect(await find({ needs: 'person', status: 'failed' })).toBe('t1,t2');
    expect(await runs.list({ reason: 'fatal', limit: 2 })).toHaveLength(2);
  });

  test('a retry by filter hands back what a retry can help, and says why not the rest', async () => {
    const { runs, world, work } = await incident();
    const target = { needs: 'person' };
    const dry = await runs.act(target, { type: 'retry' }, { dryRun: true });
    expect(await work()).toEqual([]);

    const few = await runs.act(target, { type: 'retry' }, { dryRun: true, limit: 3 });
    expect(few.filter(({ done }) => done)).toHaveLength(3);

    world.hasKey = true;
    const results = await runs.act(target, { type: 'retry' }, { by: 'on-call' });
    expect(results).toEqual(dry);
    expect(ids(results.filter(({ done }) => done))).toEqual(['k1', 'k2', 'k3', 't1', 't2']);
    expect(results.flatMap(({ message }) => message ?? []).sort()).toEqual([
      'Run "b1" has used up its budget.',
      'Run "d1" has a write in doubt, which has to be settled.',
      'Run "w1" is waiting for an answer.',
    ]);
    await runs.act(['t1', 't2'], { type: 'cancel' });
    expect(await work()).toEqual(['k1 completed', 'k2 completed', 'k3 completed']);
    expect((await runs.inspect('k1')).actions).toEqual([
      {
        type: 'retry',
        at: expect.any(Number),
        by: 'on-call',
        details: {},
        was: expect.objectContaining({ reason: 'fatal' }),
      },
    ]);
  });

  test("top-ups add up, and outlast the worker's own budget", async () => {
    const { runs, world, start, work } = agent(open());
    await start('b1', 'spend');
    await runs.topUp('b1', { calls: 1, usd: 0.1 });
    expect([await work(), world.reads]).toEqual([['b1 budget'], 3]);
    await runs.topUp('b1', { calls: 2, usd: 0.2 });
    expect([await work(), world.reads]).toEqual([['b1 completed'], 5]);
    expect((await runs.inspect('b1')).topUp).toEqual({ calls: 3, usd: 0.3 });
  });

  test('an answer wakes its run, and never reaches a question that its giver did not see', async () => {
    const { runs, start, work } = agent(open());
    await start('w1', 'wait');
    const seen = await runs.list();
    const approve = { type: 'answer', name: 'approval', value: true };
    expect(await runs.act(seen, { ...approve, value: 'yes' })).toMatchObject([{ done: false, code: 'invalid' }]);
    expect(await runs.act(seen, approve)).toMatchObject([{ done: true }]);
    const again = await runs.act({ reason: 'waiting' }, { ...approve, value: false });
    expect(again).toMatchObject([{ message: expect.stringContaining('has an answer already') }]);
    await new Promise((resolve) => setTimeout(resolve, 3));
    expect(await work()).toEqual(['w1 waiting']);
    expect(await runs.act(seen, approve)).toMatchObject([{ message: 'Run "w1" has changed since it was listed.' }]);
    expect(await work()).toEqual([]);
  });

  test('of two people who answer at once, one is refused, and the run gets the answer of the other', async () => {
    const { keel, runs } = agent(open());
    const body = (run) => run.waitFor('approval');
    await keel.run({ id: 'r' }, body);
    const seen = await runs.list();
    const answers = ['no', 'yes'];
    const results = await Promise.all(
      answers.map((value) => runs.act(seen, { type: 'answer', name: 'approval', value })),
    );
    const taken = answers.filter((_, index) => results[index][0].done);
    expect(taken).toEqual([(await keel.run({ id: 'r' }, body)).value]);
  });

  test('each of two waits takes its answer before a worker comes', async () => {
    const { keel, runs } = agent(open());
    const body = (run) => Promise.all([run.waitFor('legal'), run.waitFor('finance')]);
    await keel.run({ id: 'r' }, body);
    const answer = async (name, value) =>
      (await runs.act({ reason: 'waiting' }, { type: 'answer', name, value }))[0].done;
    expect([await answer('legal', 1), await answer('finance', 2), await answer('legal', 3)]).toEqual([
      true,
      true,
      false,
    ]);
    expect((await keel.run({ id: 'r' }, body)).value).toEqual([1, 2]);
  });

  test.each([true, false])(
    'settling a write as done: %s frees the runs of its thread that it held up',
    async (done) => {
      const keel = createKeel({ store: open() });
      const send = vi.fn().mockResolvedValue('sent');
      const refund = keel.tool('refund', send, { effect: 'write', once: 'thread' });
      const turn = ({ id, input }) => keel.run({ id, input, thread: 'chat' }, (run) => refund(run.input));
      for (const [id, input] of Object.entries({ a: 7, b: 7, c: 8, d: 8 })) {
        if (id === 'a' || id === 'c') send.mockRejectedValueOnce(new Error('Request timed out'));
        await turn({ id, input });
      }
      const there = 'Run "b" was stopped by a write in doubt in run "a" of its thread, which has to be settled there.';
      await expect(keel.runs.resolve('b', 'refund', { done })).rejects.toThrow(there);
      expect(await keel.runs.act({ thread: 'chat' }, { type: 'retry' })).toContainEqual(
        expect.objectContaining({ message: there }),
      );

      await keel.runs.act(['a'], { type: 'resolve', call: 'refund', done }, { by: 'on-call' });
      expect(ids(await keel.runs.recover(turn))).toEqual(['a', 'b']);
      expect(await keel.runs.inspect('b')).toMatchObject({
        status: 'completed',
        actions: [{ type: 'retry', by: 'on-call' }],
      });
      expect(send).toHaveBeenCalledTimes(done ? 2 : 3);
    },
  );
});

test('runs that threw the same error about different quoted values are one group', async () => {
  const keel = createKeel();
  for (const message of ['No user "ada"', 'No user "bob"', "No user 'cy'", 'No team "ada"'])
    await expect(keel.run({}, () => Promise.reject(new Error(message)))).rejects.toThrow(message);
  expect((await keel.runs.count()).groups.map(({ count }) => count)).toEqual([3, 1]);
});

test('a top-up of many runs leaves out those that it would not help', async () => {
  const keel = createKeel();
  const read = keel.tool('read', (page) => page, { effect: 'read' });
  const body = async () => [await read(1), await read(2)];
  await keel.run({ id: 'own', budget: { calls: 1 } }, body);
  await keel.run({ id: 'shared', budget: { parent: createBudget({ calls: 1 }, { id: 'team' }) } }, body);
  const topUp = async (amount) =>
    (await keel.runs.act({ reason: 'budget' }, { type: 'topUp', ...amount }))
      .map(({ id, message }) => message ?? id)
      .sort();

  const shared = 'Run "shared" was stopped by a shared budget, which a top-up does not raise.';
  expect(await topUp({ usd: 1 })).toEqual([
    'Run "own" reached its limit of calls, which this top-up does not raise.',
    shared,
  ]);
  const { filter } = (await keel.runs.count({ search: 'own' })).groups[0];
  expect(await keel.runs.act(filter, { type: 'retry' }, { dryRun: true })).toMatchObject([{ done: true }]);
  expect(await topUp({ calls: 1 })).toEqual([shared, 'own']);
  expect(ids(await keel.runs.due())).toEqual(['own']);
});

test('a top-up raises the default limit of calls, and sets no limit where there was none', async () => {
  const onEvent = vi.fn();
  const keel = createKeel({ onEvent });
  const body = (run) => run.waitFor('go');
  await keel.run({ id: 'r', budget: { timeMs: 60_000 } }, body);
  await keel.runs.topUp('r', { calls: 10, usd: 1, timeMs: 1_000 });
  expect(await keel.runs.due()).toEqual([]);
  await keel.run({ id: 'r' }, body);
  const { limits } = onEvent.mock.calls.findLast(([{ type }]) => type === 'run.started')[0];
  expect(limits).toEqual({ calls: 510, timeMs: 61_000 });
});

test('each action is recorded in order, without secrets, on a parked run and on a running one', async () => {
  const store = memoryStore();
  const { keel, runs, start } = agent(store);
  await start('d1', 'doubt');
  await runs.resolve('d1', 'send', { done: true, value: { id: 'm1', apiKey: 'hunter2' } });
  await runs.restart('d1');
  await runs.cancel('d1', 'Not needed');
  expect((await runs.inspect('d1')).actions.map(({ type, details }) => [type, details])).toEqual([
    ['resolve', { call: 'send', done: true, value: { id: 'm1', apiKey: '[redacted]' } }],
    ['restart', {}],
    ['cancel', { message: 'Not needed' }],
  ]);

  for (const [id, canceller] of [
    ['here', runs],
    ['elsewhere', createKeel({ store }).runs],
  ]) {
    const { reason } = await keel.run({ id }, async (run) => {
      expect(await canceller.act([id], { type: 'retry' })).toMatchObject([{ code: 'busy' }]);
      await canceller.act([id], { type: 'cancel' }, { by: 'ops' });
      await new Promise((resolve) => (run.signal.aborted ? resolve() : run.signal.addEventListener('abort', resolve)));
    });
    expect([reason, (await runs.inspect(id)).actions]).toMatchObject(['cancelled', [{ type: 'cancel', by: 'ops' }]]);
  }
});

test('one bad run does not stop the others, and a store that is away is not asked about each', async () => {
  const store = memoryStore();
  const { runs, start } = agent(store);
  for (const [id, job] of [
    ['k1', 'key'],
    ['ok', 'done'],
  ])
    await start(id, job);
  const results = await runs.act(['nope', 'ok', 'k1', 'k1'], { type: 'retry' });
  expect(results.map(({ id, code }) => [id, code])).toEqual([
    ['nope', 'not_found'],
    ['ok', 'wrong_state'],
    ['k1', undefined],
  ]);

  const acquire = vi.spyOn(store, 'acquire').mockRejectedValue(new Error('connection refused'));
  const many = await runs.act(
    Array.from({ length: 50 }, (_, n) => `r${n}`),
    { type: 'retry' },
  );
  expect(many.filter(({ code }) => code === 'storage')).toHaveLength(50);
  expect(acquire.mock.calls.length).toBeLessThan(10);
});

test.each([
  [{}, { type: 'cancel' }, /filter is empty/],
  [{ tenant: undefined, search: ' ' }, { type: 'cancel' }, /filter is empty/],
  ['k1', { type: 'cancel' }, /must be an object/],
  [['a', 'b'], { type: 'resolve', call: 'send', done: true }, /one run at a time/],
  [{ reason: 'in_doubt' }, { type: 'resolve', call: 'send', done: true }, /one run at a time/],
  [['a'], { type: 'topUp' }, /at least one of/],
  [['a'], { type: 'topUp', usd: -1 }, /usd must be a number above 0/],
  [['a'], { type: 'delete' }, /action.type must be/],
  [[7], { type: 'retry' }, /each run must be an id/],
])('refuses %j with %j', (target, action, message) =>
  expect(createKeel().runs.act(target, action)).rejects.toThrow(message),
);

test('a run that threw and is handed back is asked anew for the reply that makes it throw', async () => {
  const keel = createKeel();
  const replies = ['not json', '{"ok":true}'];
  const chat = keel.model('chat', () => replies.shift());
  const resume = () => keel.run({ id: 'r' }, async () => JSON.parse(await chat('hi'))).catch(() => 'threw');
  const results = [];
  for (let round = 0; round < 3; round++) {
    if (round > 0) await keel.runs.retry('r');
    results.push(await resume());
  }
  expect(results).toMatchObject(['threw', 'threw', { value: { ok: true } }]);
});

test('a retry outranks a cancel that came too late for the run', async () => {
  const store = memoryStore();
  const { runs, world, start, work } = agent(store);
  await start('k1', 'key');
  const { lease } = await store.acquire('k1');
  await runs.cancel('k1');
  await store.write(lease, { release: true });
  world.hasKey = true;
  await runs.retry('k1');
  expect(await work()).toEqual(['k1 completed']);
});

test('a cancel from a process without the tools leaves the undos to a worker', async () => {
  const store = memoryStore();
  const keel = createKeel({ store });
  const undo = vi.fn();
  const book = keel.tool('book', () => 'room 4', { effect: 'write', undo });
  const resume = ({ id }) => keel.run({ id, allOrNothing: true }, (run) => book().then(() => run.waitFor('approval')));
  await resume({ id: 'r' });
  await createKeel({ store }).runs.act({ reason: 'waiting' }, { type: 'cancel' });
  expect([undo.mock.calls.length, (await keel.runs.inspect('r')).needs]).toEqual([0, 'worker']);
  await keel.runs.recover(resume);
  expect([undo.mock.calls.length, (await keel.runs.inspect('r')).status]).toEqual([1, 'rolled_back']);
});

test('a cancel spares a run that has been resumed since it was listed', async () => {
  const keel = createKeel();
  await keel.run({ id: 'r' }, (run) => run.waitFor('approval'));
  const seen = await keel.runs.list();
  const { value } = await keel.run({ id: 'r' }, () => keel.runs.act(seen, { type: 'cancel' }));
  expect(value).toMatchObject([{ done: false, code: 'wrong_state' }]);
});

test('recovery reads only the runs that are due', async () => {
  const store = sqliteStore(':memory:');
  const { runs, start } = agent(store);
  for (let n = 0; n < 20; n++) await start(`r${n}`, n % 2 ? 'wait' : 'key');
  await runs.answer('r1', 'approval', true);
  await runs.retry('r2');
  const listRuns = vi.spyOn(store, 'listRuns');
  expect(ids(await runs.due())).toEqual(['r1', 'r2']);
  expect(ids((await Promise.all(listRuns.mock.results.map(({ value }) => value))).flat())).toEqual(['r1', 'r2']);
});

test('says which running runs are waiting on which dependency', async () => {
  const keel = createKeel({ store: sqliteStore(':memory:') });
  const { promise, resolve } = Promise.withResolvers();
  const chat = keel.model('chat', () => promise, { pace: { concurrency: 1 } });
  const running = ['a', 'b', 'c'].map((id) => keel.run({ id }, () => chat(id)));
  await expect
    .poll(() => keel.runs.waitingOn(), { timeout: 10_000 })
    .toMatchObject([{ component: 'chat', why: 'queue', calls: 2 }]);
  resolve('hello');
  await Promise.all(running);
  expect(await keel.runs.waitingOn()).toEqual([]);
});

test('actions and top-ups saved in format 1 are read', async () => {
  const store = memoryStore();
  await store.write((await store.acquire('r', saved.run)).lease, { put: saved.entries, release: true });
  for (const [name, body] of saved.inbox) await store.post('r', name, body);
  const keel = createKeel({ store });
  expect((await keel.runs.inspect('r')).actions).toMatchObject([
    { type: 'topUp', by: 'ops', details: { calls: 3 }, was: { status: 'stopped', reason: 'waiting' } },
    { type: 'answer', by: 'ops', details: { name: 'approval', value: true } },
  ]);
  const { value } = await keel.run({ id: 'r', budget: { calls: 1 } }, async (run) => (await run.budget()).limits.calls);
  expect(value).toBe(4);
});
