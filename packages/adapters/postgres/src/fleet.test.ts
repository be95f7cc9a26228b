import { chatTurns, createKeel, FatalError, memoryStore, TransientError } from 'evenkeel';
import { expect, test, vi } from 'vitest';
import { killWorker } from '../scripts/child.ts';
import { query } from '../test/server.ts';
import { closedAfterTest, describeWithDatabase, newSchema, startHolder } from '../test/setup.ts';
import { openFleet } from './fleet.ts';
import { postgresStore } from './index.ts';

const eventually = (look) => expect.poll(look, { timeout: 45_000 });
const QUICK = { sweepMs: 1_000, concurrency: 3 };

test('names what is wrong with its options', async () => {
  const keel = createKeel();
  const store = closedAfterTest(postgresStore('postgres://127.0.0.1/never-opened'));
  await expect(openFleet({ keel, store: memoryStore() })).rejects.toThrow(/store must be what postgresStore/);
  await expect(openFleet({ store })).rejects.toThrow(/keel must be/);
  await expect(openFleet({ keel, store, maxAttempts: 0 })).rejects.toThrow(/maxAttempts must be/);
});

describeWithDatabase('a fleet', (database) => {
  async function join(schema = newSchema(database), options = {}) {
    const store = closedAfterTest(postgresStore(database.url, { schema }));
    const keel = createKeel({ store });
    const events = [];
    const onEvent = (event) => events.push(event);
    const fleet = closedAfterTest(await openFleet({ keel, store, retryDelayMs: 0, onEvent, ...options }));
    return {
      schema,
      keel,
      fleet,
      work: (body, more) => fleet.work(({ id }) => keel.run({ id }, body), { ...QUICK, ...more }),
      reaches: (id, fields) => eventually(() => keel.runs.inspect(id)).toMatchObject(fields),
      alerts: () => events.filter(({ type }) => type === 'fleet.dead_letter'),
      events,
    };
  }

  test('shares submitted runs among workers, each once and with its input', async () => {
    const schema = newSchema(database);
    const [front, ...workers] = await Promise.all([join(schema), join(schema), join(schema)]);
    const ids = ['', 'a\0\ud800', 'x'.repeat(100_000), 'd', 'e', 'f'];
    for (const id of ids) await front.fleet.submit({ id, input: new Map([[id, 1n]]), tenant: 't' });
    const taken = [];
    const allTaken = Promise.withResolvers();
    for (const worker of workers) {
      await worker.work(async (run) => {
        if (taken.push(run.id) === ids.length) allTaken.resolve();
        await allTaken.promise;
        return run.input;
      });
    }
    for (const id of ids) await front.reaches(id, { status: 'completed', tenant: 't', value: new Map([[id, 1n]]) });
    expect(taken.sort()).toEqual(ids.sort());
  });

  test("leaves a chat's turn to its route, even when it is retried as a dead letter", async () => {
    const { keel, fleet, work, reaches, events } = await join();
    const respond = vi.fn(() => new Response('Hello.')).mockRejectedValueOnce(new FatalError('No key.'));
    const turns = chatTurns(keel, { respond, onError() {} });
    await (await turns.send({ user: 'ann', chat: 'c', message: 'm', input: 'Hi.' })).text();
    const [turn] = await fleet.deadLetters();
    await fleet.retry(turn.id);
    await fleet.submit({ id: 'after' });
    await work(() => 'another body', { concurrency: 1 });
    await reaches('after', { status: 'completed' });
    expect([events, (await keel.runs.count()).needs]).toEqual([[], { person: 0, worker: 0, client: 1 }]);
    expect(await (await turns.join({ user: 'ann', chat: 'c' })).text()).toBe('Hello.');
  });

  test('takes a known id once, and refuses it with another input', async () => {
    const { fleet, keel } = await join();
    const results = await Promise.all(Array.from({ length: 8 }, () => fleet.submit({ id: 'a', input: 1 })));
    expect(results.filter(({ created }) => created)).toHaveLength(1);
    await expect(fleet.submit({ id: 'a', input: 2 })).rejects.toMatchObject({ code: 'input_mismatch' });
    await expect(fleet.submit({ id: 'b', input: () => {} })).rejects.toMatchObject({ code: 'unstorable' });
    expect(await keel.runs.due()).toMatchObject([{ id: 'a' }]);
  });

  test('runs a run whose job was lost, and leaves one that was cancelled', async () => {
    const { schema, fleet, keel, work, reaches } = await join();
    await fleet.submit({ id: 'lost' });
    await query(database.url, `DELETE FROM ${schema}_queue.job`);
    await fleet.submit({ id: 'cancelled' });
    await keel.runs.cancel('cancelled');
    const body = vi.fn();
    await work(body);
    await reaches('lost', { status: 'completed' });
    expect([body.mock.calls.length, await fleet.deadLetters()]).toEqual([1, []]);
  });

  test("moves a killed worker's run to another", async () => {
    const { schema, fleet, work, reaches } = await join();
    await fleet.submit({ id: 'a' });
    const worker = await startHolder({ ...database, schema, holds: 'job' });
    await killWorker(worker);
    await work((run) => run.step('first', () => 'ran again'));
    await reaches('a', { status: 'completed', value: 'from the dead worker' });
  });

  test('sets aside a run that keeps crashing, with an alert', async () => {
    const { schema, fleet, work, alerts } = await join();
    await killWorker(await startHolder({ ...database, schema, holds: 'run' }));
    await work(() => {}, { maxCrashes: 0 });
    await eventually(alerts).toMatchObject([{ runId: 'a', reason: 'set_aside' }]);
    expect(await fleet.deadLetters()).toMatchObject([{ id: 'a' }]);
  });

  test('wakes a parked run at its resumeAt, with no sweep', async () => {
    const { fleet, keel, work, reaches } = await join();
    const calledAt = [];
    const limited = () => {
      if (calledAt.push(Date.now()) === 1) throw new TransientError('slow down', { retryAfterMs: 1_500 });
    };
    const chat = keel.model('chat', limited, { retry: { maxRetryAfterMs: 100 } });
    await fleet.submit({ id: 'a' });
    await work(() => chat(), { sweepMs: 3_600_000 });
    await reaches('a', { status: 'completed' });
    expect(calledAt[1] - calledAt[0]).toBeGreaterThanOrEqual(1_500);
  });

  test('wakes a run that is answered, and one whose write in doubt is resolved', async () => {
    const { fleet, keel, work, reaches, alerts } = await join();
    const send = keel.tool('send', () => Promise.reject(new Error('socket hang up')), { effect: 'write' });
    await Promise.all([fleet.submit({ id: 'asks' }), fleet.submit({ id: 'sends' })]);
    await work((run) => (run.id === 'asks' ? run.waitFor('approval') : send()));
    await reaches('asks', { reason: 'waiting' });
    await eventually(alerts).toMatchObject([{ runId: 'sends', reason: 'in_doubt' }]);
    expect(await fleet.deadLetters()).toMatchObject([{ id: 'sends' }]);

    await keel.runs.answer('asks', 'approval', 'yes');
    await keel.runs.resolve('sends', 'send', { done: true, value: 'sent' });
    await reaches('asks', { status: 'completed', value: 'yes' });
    await reaches('sends', { status: 'completed', value: { data: 'sent' } });
    expect(await fleet.deadLetters()).toEqual([]);
  });

  test('lists what cannot finish, alerts once for each, and resumes it on retry', async () => {
    const { fleet, keel, reaches, alerts, events } = await join(undefined, { maxAttempts: 2 });
    let broken = true;
    const fail = (error) => (broken ? Promise.reject(error) : 'fixed');
    const chat = keel.model('chat', () => fail(new FatalError('bad key', { reason: 'auth' })));
    const bug = new Error('boom\0 at postgres://app:hunter2@127.0.0.1/db');
    const ids = ['in body', 'in handler', 'caught', 'fatal'];
    for (const id of ids) await fleet.submit({ id });
    await fleet.work(async ({ id }) => {
      if (id === 'in handler') await fail(bug);
      const result = keel.run({ id }, () => (id === 'fatal' ? chat() : fail(bug)));
      await (id === 'caught' ? result.catch(() => {}) : result);
    }, QUICK);

    await eventually(alerts).toHaveLength(4);
    const dead = await fleet.deadLetters();
    expect(Object.fromEntries(dead.map(({ id, status, message }) => [id, [status, message]]))).toEqual({
      'in body': ['set_aside', expect.stringContaining('boom')],
      'in handler': ['set_aside', expect.stringContaining('boom')],
      caught: ['set_aside', expect.stringContaining('boom')],
      fatal: ['stopped', expect.any(String)],
    });
    expect(await fleet.deadLetters({ limit: 1, after: dead[0] })).toEqual([dead[1]]);
    expect(events.filter(({ type }) => type === 'fleet.attempt_failed')).toHaveLength(6);
    expect(JSON.stringify([events, dead])).not.toContain('hunter2');

    broken = false;
    for (const id of ids) await fleet.retry(id);
    for (const id of ids) await reaches(id, { status: 'completed' });
    expect([alerts().length, await fleet.deadLetters()]).toEqual([4, []]);
    await expect(fleet.retry('fatal')).rejects.toMatchObject({ code: 'wrong_state' });
    await expect(fleet.retry('unknown')).rejects.toMatchObject({ code: 'not_found' });
  });

  test('says so when the keel has another store', async () => {
    const { fleet, events } = await join(undefined, { keel: createKeel() });
    await fleet.submit();
    await fleet.work(() => {}, QUICK);
    await eventually(() => events[0]?.error.message).toMatch(/keel was not made with this store/);
  });

  test('finishes the run in hand when it closes, and takes no other', async () => {
    const { fleet, keel, work } = await join();
    const [begun, mayEnd] = [Promise.withResolvers(), Promise.withResolvers()];
    for (const id of ['first', 'second']) await fleet.submit({ id });
    const body = () => {
      begun.resolve();
      return mayEnd.promise;
    };
    await work(body, { concurrency: 1 });
    await begun.promise;
    setTimeout(mayEnd.resolve, 200);
    await fleet.close();
    expect((await keel.runs.list()).map(({ status }) => status).sort()).toEqual(['closed', 'completed']);
  });
});
