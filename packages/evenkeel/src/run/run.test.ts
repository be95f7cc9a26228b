import { setTimeout as delay } from 'node:timers/promises';
import { inspect } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { failing, httpError, quickKeel, reply, untilAborted } from '../../test/support.ts';
import { createKeel, FatalError, memoryStore, PermanentError, runSubtasks } from '../index.ts';
import { fakeClock, seededRandom } from '../testing.ts';

const forever = (call) => async () => {
  for (let n = 0; ; n++) await call(n);
};
const counter = (keel, options = {}) => keel.tool('count', (n) => n, { effect: 'read', loop: false, ...options });

describe('resuming', () => {
  test('a completed run gives back its stored result, to any number of callers', async () => {
    const { keel } = quickKeel();
    const body = vi.fn((run) => run.step('when', () => new Map([[1n, new Date(5)]])));
    const first = await keel.run({ id: 'r' }, body);
    expect(await Promise.all([keel.run({ id: 'r' }, body), keel.run({ id: 'r' }, body)])).toEqual(
      Array(2).fill({ ...first, replayed: true }),
    );
    expect(body).toHaveBeenCalledTimes(1);
  });

  test("a result's steps are what was saved, and read, print and copy as a plain field does", async () => {
    const { keel } = quickKeel();
    const result = await keel.run({ id: 'r' }, async (run) => void (await run.step('list', () => ['a'])).push('b'));
    await keel.runs.delete('r');
    const steps = [{ name: 'list', status: 'completed', value: ['a'] }];
    expect(inspect(result, { depth: 5 })).toContain("value: [ 'a' ]");
    expect(result.steps).toBe(result.steps);
    for (const seen of [result, { ...result }, structuredClone(result)]) expect(seen.steps).toEqual(steps);
  });

  test("a step can save another run's result whole", async () => {
    const { keel } = quickKeel();
    const inner = () => keel.run({ id: 'inner' }, (run) => run.step('one', () => 1));
    const { value, steps } = await keel.run({}, (run) => run.step('nested', inner));
    expect(value.steps).toEqual([{ name: 'one', status: 'completed', value: 1 }]);
    expect(steps[0].value).toEqual({ ...value });
  });

  test('a known id keeps its input and tenant, and refuses others', async () => {
    const { keel } = quickKeel();
    await keel.run({ id: 'r', input: { a: 1, b: 2 }, tenant: 't' }, failing(new Error('bug'))).catch(() => {});
    await expect(keel.run({ id: 'r', input: { a: 2 } }, () => {})).rejects.toThrow(/different input/);
    await expect(keel.run({ id: 'r', tenant: 'u' }, () => {})).rejects.toThrow(/different tenant/);
    expect((await keel.run({ id: 'r' }, (run) => run.input)).value).toEqual({ a: 1, b: 2 });
    expect((await keel.run({ id: 'r', input: { b: 2, a: 1 } }, () => {})).replayed).toBe(true);
    await expect(keel.run({ id: 'r', input: 1 }, () => {})).rejects.toThrow(/different input/);
  });

  test.each([
    ['passed on', (error) => error],
    ['replaced', ({ message }) => new Error(`Gave up: ${message}`)],
  ])('a failure that the body handled is replayed, and one that it %s is tried again', async (_, rethrow) => {
    const { keel } = quickKeel();
    const handled = vi.fn(failing(httpError(404)));
    const ending = vi.fn().mockRejectedValueOnce(new Error('once')).mockResolvedValue('fine');
    const body = async (run) => [
      await run.step('handled', handled).catch(({ status }) => status),
      await run.step('outer', () => run.step('ending', ending)).catch((error) => Promise.reject(rethrow(error))),
    ];
    await expect(keel.run({ id: 'r' }, body)).rejects.toThrow();
    expect([(await keel.run({ id: 'r' }, body)).value, handled.mock.calls.length]).toEqual([[404, 'fine'], 1]);
  });

  test('equal calls in parallel branches get their own results, in the order that they first did', async () => {
    const { keel } = quickKeel();
    let next = 0;
    const ticket = keel.tool('ticket', () => ++next, { effect: 'read' });
    const seen = [];
    const body = async (run) => {
      const order = [];
      const branch = async (ms) => {
        await run.step(`wait ${ms}`, () => delay(ms));
        order.push([ms, (await ticket()).data]);
      };
      await Promise.all([60, 1, 30].map(branch));
      seen.push(order);
      throw new Error('bug');
    };
    for (const _ of [1, 2]) await keel.run({ id: 'r' }, body).catch(() => {});
    expect([seen[1], next]).toEqual([seen[0], 3]);
  });

  test('a step that swallows a stop is not saved, but one that finishes beside a stop is', async () => {
    const { keel } = quickKeel();
    const search = keel.tool('search', failing(httpError(401)), { effect: 'read' });
    const { steps } = await keel.run({}, (run) =>
      Promise.all([
        run.step('draft', () => delay(20, 'text')),
        run.step('swallows', () => search().catch(() => 'nothing found')),
      ]),
    );
    expect(steps).toEqual([{ name: 'draft', status: 'completed', value: 'text' }]);
  });

  test('what cannot be stored is refused with the name of its step', async () => {
    await expect(createKeel().run({}, (run) => run.step('connect', () => new WeakMap()))).rejects.toThrow(
      /step "connect"/,
    );
  });

  test("the caller's signal cancels the run, before its body too", async () => {
    const { keel } = quickKeel();
    expect((await keel.run({ signal: AbortSignal.timeout(5) }, (run) => untilAborted(run.signal))).reason).toBe(
      'cancelled',
    );
    const body = vi.fn();
    expect([(await keel.run({ signal: AbortSignal.abort() }, body)).reason, body.mock.calls.length]).toEqual([
      'cancelled',
      0,
    ]);
  });
});

describe('budgets', () => {
  test('a run gets 500 calls unless it says otherwise', async () => {
    const keel = createKeel();
    expect(await keel.run({}, forever(counter(keel)))).toMatchObject({ reason: 'budget', usage: { calls: 500 } });
  });

  test('spend and limits carry over, and a larger budget lets the run go on', async () => {
    const { keel } = quickKeel();
    const body = forever(counter(keel, { cost: 0.1 }));
    expect((await keel.run({ id: 'r', budget: { usd: 0.3 } }, body)).usage.usd).toBe(0.3);
    expect((await keel.run({ id: 'r' }, body)).steps).toHaveLength(3);
    expect(await keel.run({ id: 'r', budget: { usd: 0.5 } }, body)).toMatchObject({
      reason: 'budget',
      usage: { usd: 0.5 },
    });
  });

  test('time stops a call under way, and time spent parked is free', async () => {
    const clock = fakeClock();
    const { keel } = quickKeel({ clock });
    const body = async (run) => {
      await run.step('think', () => clock.advance(400));
      await run.waitFor('go');
      await untilAborted(run.signal);
    };
    await keel.run({ id: 'r', budget: { timeMs: 1000 } }, body);
    await clock.advance(86_400_000);
    await keel.runs.answer('r', 'go');
    const resumedAt = clock.now();
    const running = keel.run({ id: 'r' }, body);
    await delay(20);
    expect([(await clock.runUntil(running)).reason, clock.now() - resumedAt]).toEqual(['budget', 600]);
  });

  test('wrapUp gets one last model call from what was kept back, and no tools', async () => {
    const { keel } = quickKeel();
    const chat = keel.model('chat', (text) => reply(`${text}`));
    const wrapUp = async ({ steps }) => {
      await expect(counter(keel)(1)).rejects.toThrow(/wrapUp/);
      return (await chat(`${steps.length} steps`)).choices[0].message.content;
    };
    expect(await keel.run({ budget: { calls: 4 }, wrapUp }, forever(chat))).toMatchObject({
      reason: 'budget',
      summary: '3 steps',
      usage: { calls: 4 },
    });
  });

  test('a dollar limit with an unpriced model stops the run before the call', async () => {
    const { keel } = quickKeel();
    const fn = vi.fn();
    const result = await keel.run({ budget: { usd: 1 } }, () => keel.model('chat', fn)({ model: 'home-made-9' }));
    expect([result.reason, result.message, fn.mock.calls.length]).toEqual([
      'budget',
      expect.stringContaining('home-made-9'),
      0,
    ]);
  });

  test('a call never waits on the hold of the tool around it', async () => {
    const { keel } = quickKeel();
    const inner = counter(keel, { cost: 0.6 });
    const outer = keel.tool('outer', () => inner(1), { effect: 'read', cost: 0.6 });
    expect((await keel.run({ budget: { usd: 1 } }, () => outer())).reason).toBe('budget');
  });
});

describe('sub-agents', () => {
  test('its own limit or loop stops only it, and hands back its work', async () => {
    const { keel, ofType } = quickKeel();
    const same = keel.tool('same', () => 'the same page', { effect: 'read' });
    const { value } = await keel.run({}, async (run) => [
      await run.agent('capped', { budget: { calls: 2 } }, forever(counter(keel))),
      await run.agent(
        'stuck',
        { goal: 'Find the price' },
        forever(() => same()),
      ),
      await same(),
    ]);
    expect(value).toMatchObject([
      { reason: 'budget', usage: { calls: 2 }, steps: [{ value: 0 }, { value: 1 }] },
      { reason: 'loop' },
      { status: 'ok' },
    ]);
    expect(ofType('loop.detected')[0]).toMatchObject({
      agent: 'stuck',
      message: expect.stringContaining('Find the price'),
    });
  });

  test("parallel agents cannot pass their parent's limit, and go on after a resume", async () => {
    const { keel } = quickKeel();
    const fn = vi.fn((n) => delay(1, n));
    const tool = keel.tool('t', fn, { effect: 'read', loop: false });
    const work = async () => {
      for (let n = 0; n < 10; n++) await tool(n);
    };
    const body = (run) =>
      Promise.all(['a', 'b', 'c'].map(async (name) => (await run.agent(name, { budget: { calls: 50 } }, work)).status));
    expect(await keel.run({ id: 'r', budget: { calls: 20 } }, body)).toMatchObject({
      reason: 'budget',
      usage: { calls: 20 },
    });
    expect(fn.mock.calls.length).toBeLessThanOrEqual(20);
    expect((await keel.run({ id: 'r', budget: { calls: 40 } }, body)).value).toEqual(Array(3).fill('completed'));
  });

  test('depth bounds agents that call one another', async () => {
    const { keel } = quickKeel();
    const recurse = vi.fn((run) => run.agent('again', {}, recurse));
    expect([(await keel.run({ budget: { depth: 3 } }, recurse)).reason, recurse.mock.calls.length]).toEqual([
      'budget',
      4,
    ]);
  });

  test('a sub-agent can be a tool, and its stop does not leak into the step around it', async () => {
    const { keel } = quickKeel();
    const delegate = keel.tool(
      'delegate',
      async () => (await keel.current().agent('a', { budget: { calls: 1 } }, forever(counter(keel)))).reason,
      { effect: 'read' },
    );
    expect((await keel.run({}, (run) => run.step('s', () => delegate()))).value).toEqual({
      status: 'ok',
      data: 'budget',
    });
  });

  test("a subtask's fatal error stops the run with the progress so far", async () => {
    const { keel } = quickKeel();
    let fixed = false;
    const work = vi.fn((name) => {
      if (name === 'bad') throw new PermanentError('no such page', { reason: 'not_found' });
      if (name === 'locked' && !fixed) throw new FatalError('key revoked');
      return name;
    });
    const body = (run) => runSubtasks(run, ['one', 'bad', 'locked', 'last'], work);
    expect(await keel.run({ id: 'r' }, body)).toMatchObject({
      reason: 'fatal',
      steps: [{ status: 'completed' }, { status: 'failed' }],
    });
    fixed = true;
    expect((await keel.run({ id: 'r' }, body)).value.message).toBe(
      '3 of 4 subtasks completed; failed: bad (not_found)',
    );
    expect(work.mock.calls.map(([name]) => name)).toEqual(['one', 'bad', 'locked', 'locked', 'last']);
  });
});

describe('the loop guard', () => {
  test('nudges, blocks and stops, and a resume replays what the body saw', async () => {
    const { keel } = quickKeel();
    const same = keel.tool('same', () => 'the same page', { effect: 'read' });
    const seen = [];
    const first = await keel.run(
      { id: 'r' },
      forever(async () => seen.push(await same())),
    );
    expect([
      ...new Set(seen.map(({ errors, suggestion }) => errors?.[0].reason ?? (suggestion ? 'nudge' : 'quiet'))),
    ]).toEqual(['quiet', 'nudge', 'blocked']);
    expect(first).toMatchObject({ reason: 'loop', usage: { calls: seen.length + 1 } });
    const { value } = await keel.run({ id: 'r' }, () => Promise.all([...seen, 0].map(() => same())));
    expect(value).toEqual([...seen, { status: 'ok', data: 'the same page' }]);
  });

  test('patience lets a tool poll', async () => {
    const { keel } = quickKeel();
    const poll = keel.tool('poll', () => 'pending', { effect: 'read', loop: { patience: 40 } });
    const { reason, usage } = await keel.run(
      {},
      forever(() => poll()),
    );
    expect([reason, usage.calls > 40]).toEqual(['loop', true]);
  });

  test('an unchanged state is nudged and then stopped', async () => {
    const { keel } = quickKeel();
    const nudges = [];
    const result = await keel.run({}, (run) =>
      forever(async () => nudges.push(await run.checkLoop({ state: { files: ['a'] } })))(),
    );
    expect([result.reason, nudges[0], typeof nudges.at(-1), result.steps]).toEqual(['loop', undefined, 'string', []]);
  });

  test.each([
    ['reports its usage', () => () => ({ text: '{}', usage: { tokens: 10 } }), { calls: 6, tokens: 10 }],
    [
      'calls a guarded model',
      (keel) => async (prompt) => (await keel.model('judge', () => reply('{}'))(prompt)).model,
      { calls: 6, tokens: 10 },
    ],
    [
      'has a revoked key',
      (keel) => (prompt) => keel.model('judge', failing(httpError(401)))(prompt),
      { calls: 6, tokens: 0 },
    ],
  ])('a judge that %s is charged, and never breaks the run', async (_, judgeFor, usage) => {
    const { keel } = quickKeel();
    const tool = keel.tool('t', (n) => `page ${n}`, { effect: 'read' });
    const result = await keel.run({ loop: { reflect: judgeFor(keel) } }, async () => {
      for (let n = 0; n < 5; n++) await tool(n);
    });
    expect(result).toMatchObject({ status: 'completed', usage });
  });
});

describe('which failure ended the run', () => {
  function setUp(describeFailure, status = 404) {
    const { keel } = quickKeel({ retry: false });
    const fn = vi.fn().mockRejectedValueOnce(httpError(status)).mockResolvedValue('found');
    const search = keel.tool('search', fn, { effect: 'read' });
    const body = async (run) => {
      const [outcome] = await Promise.all([search(), run.step('beside', () => delay(10))]);
      if (outcome.status === 'failed') throw describeFailure(outcome);
    };
    return () =>
      keel.run({ id: 'r' }, body).then(
        ({ status }) => status,
        () => 'threw',
      );
  }

  test.each([({ errors }) => new Error(errors[0].message), (cause) => new Error('No luck.', { cause })])(
    "a tool's that the body quotes is tried again",
    async (describeFailure) => {
      const go = setUp(describeFailure);
      expect([await go(), await go()]).toEqual(['threw', 'completed']);
    },
  );

  test('so is a transient one', async () => {
    const go = setUp(() => new Error('No luck.'), 503);
    expect([await go(), await go()]).toEqual(['threw', 'completed']);
  });

  test('a permanent one that it does not quote is replayed, until a resume gets no further', async () => {
    const go = setUp(() => new Error('No luck.'));
    expect([await go(), await go(), await go()]).toEqual(['threw', 'threw', 'completed']);
  });

  test('all the parallel steps that one outage failed are tried again', async () => {
    const { keel } = quickKeel();
    const body = (work) => (run) => Promise.all([1, 2, 3].map(() => run.step('part', work)));
    await keel
      .run(
        { id: 'r' },
        body(() => Promise.reject(httpError(503))),
      )
      .catch(() => {});
    expect(
      (
        await keel.run(
          { id: 'r' },
          body(() => 'fine'),
        )
      ).status,
    ).toBe('completed');
  });
});

test('on a slow store, branches that are saved together still get their own results back', async () => {
  const random = seededRandom(3);
  const inner = memoryStore();
  const { keel } = quickKeel({
    loop: false,
    store: { ...inner, write: (...args) => delay(3).then(() => inner.write(...args)) },
  });
  const work = ({ ms }) => delay(ms);
  const calls = [
    keel.tool('get', work, { effect: 'read' }),
    keel.tool('put', work, { effect: 'write' }),
    keel.model('chat', work),
  ];
  for (let round = 0; round < 15; round++) {
    const plans = [0, 1, 2, 3].map((n) => ({ n, ms: random() * 6, call: Math.floor(random() * 3) }));
    const branches = (run) =>
      Promise.all(plans.map((plan) => calls[plan.call](plan).then(() => run.step('same', () => plan.n))));
    await keel.run({ id: `${round}` }, (run) => branches(run).then(() => run.waitFor('x')));
    expect((await keel.run({ id: `${round}` }, branches)).value).toEqual([0, 1, 2, 3]);
  }
});

test('a step that answers an abort with half a result is not saved', async () => {
  const { keel } = quickKeel();
  const result = await keel.run({ signal: AbortSignal.timeout(20) }, (run) =>
    run.step('read', () => untilAborted(run.signal).catch(() => 'half')),
  );
  expect(result).toMatchObject({ reason: 'cancelled', steps: [] });
});

test("a sub-agent's own limit stops only it, through subtasks too", async () => {
  const { keel } = quickKeel();
  const tool = counter(keel);
  const result = await keel.run({}, (run) =>
    run.agent('a', { budget: { calls: 1 } }, () => runSubtasks(run, [1, 2], (n) => tool(n))),
  );
  expect(result).toMatchObject({ status: 'completed', value: { reason: 'budget' } });
});

test('a cancel frees the run from a step that ignores it', async () => {
  const result = await createKeel().run({ signal: AbortSignal.timeout(5) }, (run) =>
    run.step('hung', () => new Promise(() => {})),
  );
  expect(result.reason).toBe('cancelled');
});

test('a sub-agent that throws ends the calls that it left behind, and lets its write finish', async () => {
  const { keel } = quickKeel();
  let signal;
  const hung = keel.tool(
    'hung',
    (_, context) => {
      signal = context.signal;
      return untilAborted(signal);
    },
    { effect: 'read' },
  );
  const sendFn = vi.fn(() => delay(20, 'sent'));
  const send = keel.tool('send', sendFn, { effect: 'write' });
  const body = () => Promise.all([hung(), send(1).then(() => send(2)), delay(5).then(failing(new Error('bug')))]);
  const { value, steps } = await keel.run({}, (run) => run.agent('a', {}, body).catch(() => signal.aborted));
  expect([value, steps[0].value, sendFn.mock.calls.length]).toEqual([true, 'sent', 1]);
});

test("a sub-agent's own time limit lets its write finish, and the run goes on", async () => {
  const { keel } = quickKeel();
  const clock = fakeClock();
  const send = keel.tool('send', (_, { signal }) => clock.advance(200).then(() => delay(5, 'sent', { signal })), {
    effect: 'write',
  });
  const result = await createKeel({ clock }).run({}, (run) =>
    run.agent('a', { budget: { timeMs: 100 } }, () => send()),
  );
  expect(result).toMatchObject({ status: 'completed', value: { reason: 'budget', steps: [{ value: 'sent' }] } });
});

test('a replay takes no time on a fake clock', async () => {
  const clock = fakeClock();
  const { keel } = quickKeel({ clock });
  const count = counter(keel);
  const body = () => Promise.all([1, 2, 3, 4, 5].map((n) => count(n)));
  await keel.run({ id: 'r', budget: { timeMs: 1000 } }, () => body().then(failing(new Error('bug')))).catch(() => {});
  expect((await clock.runUntil(keel.run({ id: 'r' }, body))).status).toBe('completed');
});
