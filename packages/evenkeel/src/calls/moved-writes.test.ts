import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { failableStore, failing, httpError, quickKeel, untilCrash } from '../../test/support.ts';

function setUp(options = {}) {
  const store = failableStore();
  const { keel, ofType } = quickKeel({ store });
  const sent = [];
  const send = keel.tool('send', (input) => sent.push(input), { effect: 'write', ...options });
  return {
    keel,
    store,
    ofType,
    sent,
    send,
    first: (body) => untilCrash(keel, store, async (run, crash) => crash(await body(run, crash))),
    resume: (body) => keel.run({ id: 'r' }, (run) => body(run, () => {})),
  };
}
const REFUSED = { reason: 'fatal', message: expect.stringContaining('could happen twice') };

describe('a write that a deploy has moved', () => {
  test('replays in its new place, on later resumes too, and a second one is sent', async () => {
    const { first, resume, send, sent, ofType } = setUp();
    await first(() => send('a'));
    const moved = (run) => run.agent('team', {}, () => run.step('notify', () => send('a')));
    await first(moved);
    const { value } = await resume(async (run) => [
      (await moved(run)).value.data,
      (await run.step('again', () => send('a'))).data,
    ]);
    expect([value, sent, ofType('replay.diverged')]).toEqual([[1, 2], ['a', 'a'], []]);
  });

  test('keeps its doubt and its idempotency key', async () => {
    const { keel } = quickKeel();
    const fn = vi.fn(failing(httpError(500)));
    const reconcile = vi.fn().mockResolvedValueOnce(undefined).mockResolvedValue({ done: true, value: 'found' });
    const pay = keel.tool('pay', fn, { effect: 'write', reconcile });
    await keel.run({ id: 'r' }, (run) => run.step('old', () => pay(5)));
    expect((await keel.run({ id: 'r' }, (run) => run.step('new', () => pay(5)))).value.data).toBe('found');
    expect(reconcile.mock.calls[1][1].idempotencyKey).toBe(fn.mock.calls[0][1].idempotencyKey);
    expect(fn).toHaveBeenCalledTimes(1);
  });

  test('out of a finished sub-agent stops the run, and replays after the restart that the message names', async () => {
    const { first, resume, send, sent, keel } = setUp();
    await first((run) => run.agent('notify', {}, () => send('a')));
    const stopped = await resume(() => send('a'));
    expect(stopped).toMatchObject(REFUSED);
    await keel.runs.restart('r', { from: /agent "notify" \(call (\S+)\)/.exec(stopped.message)[1] });
    expect([(await resume(() => send('a'))).value.data, sent]).toEqual([1, ['a']]);
  });

  test.each([
    ['to the code around it', (run, send) => run.step('work', () => 1).then(() => send('a'))],
    ['to a new step', (run, send) => run.step('work', () => 1).then(() => run.step('notify', () => send('a')))],
  ])('from a step that is still there %s is not sent again', async (_, deployed) => {
    const { first, resume, send, sent } = setUp();
    await first((run) => run.step('work', () => send('a')));
    for (const _ of [1, 2]) expect(await resume((run) => deployed(run, send))).toMatchObject(REFUSED);
    expect(sent).toEqual(['a']);
  });

  test('and moved back is not sent again, though its first place had been refused cleanly', async () => {
    const { keel } = quickKeel({ retry: false });
    const fn = vi.fn().mockRejectedValueOnce(httpError(429));
    const send = keel.tool('send', fn, { effect: 'write' });
    const go = (body) => keel.run({ id: 'r' }, (run) => body(run).then(failing(new Error('A bug.')))).catch(() => {});
    await go(() => send('a'));
    await go((run) => run.step('notify', () => send('a')));
    expect([await go(() => send('a')), fn.mock.calls.length]).toMatchObject([REFUSED, 2]);
  });

  test('with its step, out of a helper that a finished step calls, is not sent again', async () => {
    const { first, resume, send, sent } = setUp();
    const notify = (run) => run.step('notify', () => send('a'));
    const work = (run, helper) => run.step('work', () => helper(run));
    await first((run) => work(run, notify));
    expect([await resume((run) => work(run, () => {}).then(() => notify(run))), sent]).toMatchObject([REFUSED, ['a']]);
  });

  test('behind a new sub-agent of the same name is not sent again, though both share one function', async () => {
    const { keel, send, sent } = setUp();
    let isDeployed = false;
    const body = async (run) => {
      const notify = (to) => run.agent('notify', {}, () => send(to));
      if (isDeployed) await notify('b');
      await notify('a');
      await run.waitFor('x');
    };
    await keel.run({ id: 'r' }, body);
    isDeployed = true;
    expect([await keel.run({ id: 'r' }, body), sent]).toMatchObject([REFUSED, ['a']]);
  });

  test('is still known after the sub-agent that took its place has finished, and another crash', async () => {
    const { first, resume, send, sent } = setUp();
    await first((run, crash) => run.agent('helper', {}, () => send('a').then(crash)));
    await first((run) => run.agent('helper', {}, () => 'new'));
    const both = (run) => run.agent('helper', {}, () => 'new').then(() => run.agent('helper', {}, () => send('a')));
    expect([(await resume(both)).status, sent]).toEqual(['completed', ['a']]);
  });

  test.each([
    ['has a key and a changing input', () => [Math.random(), { key: 'welcome' }]],
    ['holds a file', () => [new File([String(Math.random()).slice(0, 5)], 'a.txt')]],
  ])('and that %s stops the run', async (_, args) => {
    const { first, resume, send, sent } = setUp();
    await first(() => send(...args()));
    expect([await resume((run) => run.step('s', () => send(...args()))), sent.length]).toMatchObject([REFUSED, 1]);
  });
});

test.each([0, 20])('workers that share a queue send nothing twice, with starts %i ms apart', async (apartMs) => {
  const { first, resume, send, sent, keel } = setUp();
  const body = (run, crash) => {
    const queue = ['a', 'b', 'c', 'd'];
    const work = async () => {
      for (let to = queue.shift(); to; to = queue.shift()) {
        await (to === 'b' ? Promise.race(workers).then(crash) : delay(30));
        await run.step(`mail ${to}`, () => send(to));
      }
    };
    const workers = [0, 1].map((n) => delay(n * apartMs).then(() => run.agent(`worker ${n}`, {}, work)));
    return Promise.all(workers);
  };
  await first(body);
  expect([await resume(body), sent]).toMatchObject([REFUSED, ['a', 'c', 'd']]);
  await keel.runs.restart('r');
  expect([(await resume(body)).status, sent]).toEqual(['completed', ['a', 'c', 'd', 'b']]);
});

test('nor do workers that take turns at it', async () => {
  const { first, resume, send, sent, keel, store } = setUp();
  let crashes = true;
  const look = keel.tool('look', (to) => void Object.assign(store, { down: crashes && to === 'b' }), {
    effect: 'read',
  });
  const body = async (run) => {
    const queue = ['a', 'b'];
    const work = (to = queue.shift()) => look(to).then(() => send(to));
    for (const name of ['one', 'two']) await run.agent(name, {}, () => work());
  };
  await first(body);
  crashes = false;
  for (const _ of [1, 2]) expect([await resume(body), sent]).toMatchObject([REFUSED, ['a']]);
});

describe('a write that the program really makes twice is sent twice', () => {
  test.each([
    ['in a new step', (run, send) => run.step('second', () => send('a'))],
    ['with a key', (_, send) => send('a', { key: 'reminder' })],
    ['when a model asks for it', (_, send, chat) => chat('What next?').then(() => send('a'))],
  ])('%s', async (_, second) => {
    const { first, resume, send, sent, keel } = setUp();
    const chat = keel.model('chat', () => 'Send it again.');
    const body = async (run, crash) => {
      crash(await run.step('first', () => send('a')));
      await second(run, send, chat);
    };
    await first(body);
    expect([(await resume(body)).status, sent]).toEqual(['completed', ['a', 'a']]);
  });

  test.each(['step', 'agent'])('by a loop around one %s', async (kind) => {
    const { keel, send, sent } = setUp();
    const body = async (run) => {
      for (const _ of [1, 2]) {
        await run[kind]('ping', ...(kind === 'agent' ? [{}] : []), () => send('a'));
        if (++pings === 1) throw new Error('A bug.');
      }
    };
    let pings = 0;
    await keel.run({ id: 'r' }, body).catch(() => {});
    expect([(await keel.run({ id: 'r' }, body)).status, sent]).toEqual(['completed', ['a', 'a']]);
  });

  test('after an approval', async () => {
    const { resume, send, sent, keel } = setUp();
    const body = async (run) => [await run.step('ask', () => send('a')), await run.waitFor('go'), await send('a')];
    await resume(body);
    await keel.runs.answer('r', 'go');
    expect([(await resume(body)).status, sent]).toEqual(['completed', ['a', 'a']]);
  });

  test.each(['resolve', 'restart'])('and again after %s', async (how) => {
    const { keel } = quickKeel();
    const fn = vi.fn().mockResolvedValueOnce(1);
    if (how === 'resolve') fn.mockRejectedValueOnce(httpError(500));
    const send = keel.tool('send', fn, { effect: 'write' });
    const go = () => keel.run({ id: 'r' }, (run) => run.step('first', () => send('a')).then(() => send('a')));
    await go();
    if (how === 'resolve') await keel.runs.resolve('r', 'send', { done: false });
    else await keel.runs.restart('r', { from: (await keel.runs.inspect('r')).steps.at(-1).callId });
    expect([(await go()).status, fn.mock.calls.length]).toEqual(['completed', 3]);
  });
});
