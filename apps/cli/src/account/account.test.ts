import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAlerts, formatAlert } from '@evenkeel/observe';
import { postgresStore } from '@evenkeel/postgres';
import { openFleet } from '@evenkeel/postgres/fleet';
import { createBudget, createKeel, sqliteStore } from 'evenkeel';
import { describe, expect, onTestFinished, test } from 'vitest';
import { closedAfterTest, describeWithDatabase, newSchema } from '../../../../packages/adapters/postgres/test/setup.ts';
import { messages, setUp as setUpGate } from '../../../gate/test/setup.ts';
import { jsonLines, TRACE_FIXTURE, workspace } from '../../test/cli.ts';
import { accountsIn, eventsIn, httpError, PRICE, REPLY, refusing, traced } from '../../test/traced.ts';
import { cost } from './format.ts';
import { historyOf } from './history.ts';
import { storedAccount } from './stored-account.ts';

const LIVES_FIXTURE = join(import.meta.dirname, '../../test/fixtures/lives-v1.json');
const titles = ({ findings }) => findings.map(({ title }) => title);
const placeOf = ({ calls, place }) => calls[place];
const usd = (amount) => expect.closeTo(amount, 9);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function repeat(tool) {
  for (let turn = 0; turn < 30; turn++) await tool({ customer: 7 });
}

describe.each(['fromTrace', 'fromStore', 'fromBoth'])('%s', (source) => {
  test('a body that throws is a failure, after the last call', async () => {
    const { run, chat, ...sources } = traced();
    await run(() => chat('hi').then(() => Promise.reject(new Error('No order 8812 for "ann"'))));
    const account = await sources[source]();
    expect(account).toMatchObject({
      label: 'Failed',
      needsPerson: true,
      cause: 'Threw: No order … for …',
      failures: 1,
    });
    expect(account.why).toContain('No order 8812');
    expect(account.findings).toMatchObject([{ kind: 'failure', calls: [0] }]);
    expect(placeOf(account).name).toBe('chat');
  });

  test('an undo that fails leads to the call that still stands', async () => {
    const { run, keel, chat, ...sources } = traced();
    const book = keel.tool('book', () => 'seat 4', { effect: 'write', undo: refusing(404, 'No such booking') });
    const body = () => book({}).then(() => chat('hi').then(() => Promise.reject(new Error('Sold out'))));
    await run(body, { allOrNothing: true });
    const account = await sources[source]();
    expect(account).toMatchObject({ label: 'Partly rolled back', cause: 'book: undo failed', failures: 2 });
    expect(account.why).toMatch(/No such booking.*Sold out/);
    expect(placeOf(account)).toMatchObject({ name: 'book', undo: 'failed' });
    expect(account.next.at(-1).action).toEqual({ name: 'rollback' });
  });

  test.each([
    [401, 'key refused'],
    [429, 'rate limited'],
  ])('a model that gets a %i and falls back is degraded, with the error', async (status, name) => {
    const { run, keel, ...sources } = traced();
    const fallback = { name: 'spare', run: () => REPLY, price: PRICE };
    await run(() => keel.model('main', refusing(status, 'No.'), { fallback, price: PRICE })('hi'));
    const { calls, findings, spend, failures } = await sources[source]();
    const errors = [
      { component: 'main', name: expect.stringContaining(name), message: expect.stringContaining('No.') },
    ];
    expect(calls).toMatchObject([{ status: 'degraded', servedBy: 'spare', errors }]);
    expect(findings[0]).toMatchObject({ kind: 'degraded', text: expect.stringMatching(/^Answered by spare/) });
    expect([spend, failures]).toMatchObject([[{ name: 'spare', usd: usd(0.01) }], 0]);
  });

  test('a run that stopped and was resumed has each life, with its stop and its spend', async () => {
    const { run, chat, ...sources } = traced();
    async function body() {
      for (let turn = 0; turn < 5; turn++) await chat(turn);
    }
    await run(body, { budget: { calls: 2 } });
    await run(body, { budget: { calls: 10 } });
    expect(await sources[source]()).toMatchObject({
      label: 'Completed after 1 stop',
      usage: { calls: 5, usd: usd(0.05) },
      lives: [
        { label: 'Stopped', cause: 'Call limit reached', spend: { calls: 2, usd: usd(0.02) } },
        { label: 'Completed', spend: { calls: 3, usd: usd(0.03) } },
      ],
    });
  });

  test('a waiting run that is rolled back says so', async () => {
    const { run, keel, clock, ...sources } = traced();
    const book = keel.tool('book', () => 'seat 4', { effect: 'write', undo: () => {} });
    await run((handle) => book({}).then(() => handle.waitFor('approval')));
    expect(await sources[source]()).toMatchObject({ label: 'Waiting', cause: 'Waiting for approval', failures: 0 });
    await clock.runUntil(keel.runs.rollback('r'));
    const account = await sources[source]();
    expect(account).toMatchObject({ label: 'Rolled back', why: 'Undone: book.', needsPerson: false, next: [] });
    expect(account.calls[0].undo).toBe('done');
  });

  test('a model with no price is not free', async () => {
    const { run, keel, chat, ...sources } = traced();
    const local = keel.model('local', () => REPLY, { model: 'my-own-model' });
    await run(() => local('hi').then(() => chat('hi')));
    const { usage, spend } = await sources[source]();
    expect([usage, ...spend].map(cost)).toEqual(['$0.01 + unknown', '$0.01', 'no price known']);
  });

  test('one 401 inside a step is one failure', async () => {
    const { run, keel, ...sources } = traced();
    const chat = keel.model('chat', refusing(401, 'Incorrect API key'));
    await run((handle) => handle.agent('writer', {}, () => handle.step('draft', () => chat('hi'))));
    const account = await sources[source]();
    expect(account).toMatchObject({ cause: 'chat: key refused (401)', failures: 1 });
    expect(account.findings.filter(({ kind }) => kind === 'failure')).toMatchObject([{ title: account.cause }]);
    expect(account.next[0].advice).toBe('Replace or renew its key.');
  });

  test('a failure that a step passes on is one failure, and a new error of its own is another', async () => {
    const { run, keel, ...sources } = traced();
    const chat = keel.model('chat', refusing(404, 'No such model'));
    const wrap = (cause) => Promise.reject(new Error('The draft failed', { cause }));
    await run(async (handle) => {
      await handle.step('passes', () => chat(1)).catch(() => {});
      await handle
        .step('own', () => chat(2).catch(() => Promise.reject(new TypeError('x is undefined'))))
        .catch(() => {});
      if (source !== 'fromStore') await handle.step('wraps', () => chat(3).catch(wrap)).catch(() => {});
    });
    const { findings } = await sources[source]();
    expect(findings).toMatchObject([{ count: source === 'fromStore' ? 2 : 3 }, { title: 'own: bug', count: 1 }]);
  });

  test('a loop is told to a person, and not in the words that the model got', async () => {
    const { run, read, ...sources } = traced();
    const { message } = await run(() => repeat(read('find_order', () => [])));
    const account = await sources[source]();
    expect(message).toMatch(/^(You|One call)/);
    expect(account).toMatchObject({
      cause: 'find_order: loop',
      why: expect.stringMatching(/^The agent .*find_order/),
      failures: 1,
    });
  });

  test('no code of ours is shown in place of words', async () => {
    const { run, read, takes, ...sources } = traced({ retry: { retryIf: () => false } });
    const [down, slow] = [read('down', refusing(503)), read('slow', () => takes(450))];
    await run(
      async () => {
        await down({});
        for (let turn = 0; ; turn++) await slow({ turn });
      },
      { budget: { timeMs: 1_000 } },
    );
    const { cause, why, next, findings, calls } = await sources[source]();
    expect(cause).toBe('Time limit reached');
    expect(JSON.stringify([why, next.map(({ advice }) => advice), findings, calls])).not.toMatch(/vetoed|timeMs/);
  });
});

describe('a killed process', () => {
  async function setUp(...fates) {
    const { path } = workspace();
    const script = join(import.meta.dirname, '../../test/dying-agent.ts');
    for (const fate of fates) {
      const args = ['--conditions=evenkeel-source', script, path('runs.db'), path('t.jsonl'), fate];
      await promisify(execFile)(process.execPath, args).catch(({ signal }) => expect(signal).toBe('SIGKILL'));
    }
    const store = sqliteStore(path('runs.db'));
    onTestFinished(() => store.close());
    const run = await createKeel({ store }).runs.inspect('r');
    const stored = (events) => storedAccount(store, run, { events });
    return { traced: (await accountsIn(path('t.jsonl')))[0], stored, events: eventsIn(path('t.jsonl')) };
  }

  test('that is not resumed is a failure, at the call that was cut off', async () => {
    const { traced, stored, events } = await setUp('die');
    const both = await stored(events);
    expect([traced.label, both.label]).toEqual(['No end', 'Crashed']);
    for (const account of [traced, both]) {
      expect(account).toMatchObject({ tone: 'failed', failures: 1 });
      expect(placeOf(account)).toMatchObject({ name: 'search', status: 'cut_off' });
    }
    expect(await stored()).toMatchObject({ label: 'Crashed', failures: 1, usage: { usd: usd(0.0025) } });
  });

  test('that is resumed has its replays marked, and the call that ran again', async () => {
    const { traced, stored, events } = await setUp('die', 'live');
    expect(traced.calls).toMatchObject([
      { name: 'plan', life: 0, replays: 1 },
      { name: 'search', life: 0, status: 'cut_off' },
      { name: 'search', life: 1, status: 'ok', again: 1 },
      { name: 'plan', life: 1, again: undefined },
    ]);
    expect(new Set(traced.calls.map(({ key }) => key)).size).toBe(4);
    expect(traced.lives).toMatchObject([{ label: 'Crashed' }, { label: 'Completed', replayed: 1, ranAgain: 1 }]);

    // With no trace, and with the trace of only one of its two machines.
    const second = events.slice(events.findLastIndex(({ type }) => type === 'run.started'));
    for (const account of [await stored(), await stored(second), await stored(events.slice(0, -second.length))]) {
      const spend = { usd: usd(0.0025) };
      expect(account.lives).toMatchObject([
        { label: 'Crashed', spend },
        { label: 'Completed', spend },
      ]);
      expect(account.gaps).toHaveLength(1);
    }
  });
});

describe('runs that share an id', () => {
  const spends = (accounts) =>
    accounts.map(({ key, usage, lives }) => [key, Math.round(usage.usd * 100), lives.length]);

  async function script(path, turns) {
    const { run, keel, chat, takes } = traced({ path });
    async function body(handle) {
      for (let turn = 0; turn < turns; turn++) await chat(turn).then(() => takes(5));
      await handle.waitFor('approval');
    }
    await run(body);
    await keel.runs.answer('r', 'approval', true);
    await run(body);
  }

  test('are told apart when a script runs three times', async () => {
    const path = workspace().path('t.jsonl');
    for (const turns of [1, 2, 3]) await script(path, turns);
    expect(spends(await accountsIn(path))).toEqual([
      ['r', 1, 2],
      ['r~2', 2, 2],
      ['r~3', 3, 2],
    ]);
  });

  test('and when they write to one trace at the same time', async () => {
    const path = workspace().path('t.jsonl');
    await Promise.all([1, 2, 3].map((turns) => script(path, turns)));
    expect(spends(await accountsIn(path))).toEqual([
      ['r', 1, 2],
      ['r~2', 2, 2],
      ['r~3', 3, 2],
    ]);
  });

  test('and when traces of an earlier release are joined', async () => {
    const joined = workspace().save('t.jsonl', readFileSync(TRACE_FIXTURE, 'utf8').repeat(3));
    expect(await accountsIn(joined)).toMatchObject(times(3, () => ({ usage: { tokens: 940 }, lives: [{}, {}] })));
  });

  test('while the lives of one run are one run, in whatever order their traces are read', async () => {
    const { path, save, folder } = workspace();
    await script(path('whole'), 2);
    const lines = readFileSync(path('whole'), 'utf8').split(/(?=^.*"run\.started")/m);
    save('whole', '');
    for (const [index, life] of lines.entries()) save(`${9 - index}.jsonl`, life);
    expect(spends(await accountsIn(folder))).toEqual([['r', 2, 2]]);
  });

  test('and a stored run takes no events of another that had its id', async () => {
    const { run, chat, keel, clock, fromBoth, path } = traced();
    await script(path, 3);
    await clock.advance(1_000);
    await run(() => chat('hi'));
    await script(path, 2);
    expect((await keel.runs.inspect('r')).usage.calls).toBe(1);
    expect(await fromBoth()).toMatchObject({ calls: [{ name: 'chat' }], lives: [{}], isTimed: true });
  });
});

test('a loop in shadow mode would have been stopped, and is no failure', async () => {
  const { run, read, fromTrace } = traced({ loop: { shadow: true } });
  await run(() => repeat(read('find_order', () => [])));
  const account = await fromTrace();
  expect(account).toMatchObject({ label: 'Completed', failures: 0 });
  expect(new Set(titles(account))).toEqual(new Set(['Loop: would have stopped the agent']));
  expect(new Set(account.calls.map(({ status }) => status))).toEqual(new Set(['ok']));
});

test('what ended the run comes before 120 other failures, none of which is left out', async () => {
  const { run, read, fromTrace } = traced({ loop: false });
  const tools = [...times(120, (index) => read(`tool_${index}`, refusing(404))), read('billing', refusing(401))];
  await run(async () => {
    for (const tool of tools) await tool({});
  });
  const account = await fromTrace();
  expect([account.failures, account.findings[0].title]).toEqual([121, 'billing: key refused (401)']);
  expect(new Set(account.findings.flatMap(({ calls }) => calls)).size).toBe(121);
});

test('waits and mends are counted, with their time', async () => {
  const { run, keel, read, clock, takes, fromTrace } = traced({ heal: true });
  const backAt = clock.now() + 20_000;
  const search = read('search', () => (clock.now() < backAt ? refusing(503)() : 'found'));
  const paced = read('paced', () => takes(1_000), { pace: { concurrency: 1 } });
  const replies = ['', 'Hello'].map((content) => ({
    choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }],
  }));
  const chat = keel.model('chat', () => replies.shift());
  await run(async () => {
    await search({});
    await Promise.all([1, 2, 3].map((page) => paced({ page })));
    await chat({ model: 'gpt-4o', messages: [{ role: 'user', content: 'Hi' }] });
  });
  const { findings, failures } = await fromTrace();
  const found = Object.fromEntries(findings.map((finding) => [finding.title, finding]));
  expect(failures).toBe(0);
  expect(found['search: waited for it to return'].ms).toBeGreaterThan(10_000);
  expect(found['search: retried, overloaded (503)'].kind).toBe('wait');
  expect(found['paced: queued for its turn']).toMatchObject({ count: 2, ms: 3_000 });
  expect(found['chat: bad reply, asked again']).toMatchObject({ kind: 'mend', count: 1 });
});

test('a run is known by its goal or its input, without secrets and with whole emoji', async () => {
  const { run, read, fromTrace, fromStore } = traced();
  const family = '👩‍👩‍👧';
  await run(() => read('echo', () => `a${family.repeat(2_000)}`)({}), {
    input: { password: 'hunter2', task: family.repeat(99) },
  });
  for (const { title, calls } of [await fromTrace(), await fromStore()]) {
    expect(title.replaceAll(family, '')).toBe('password: [redacted] · task: …');
    expect(calls[0].value.replaceAll(family, '')).toBe('a…');
  }
  await run(() => {}, { id: 'with a goal', input: 1, goal: 'Refund order 7' });
  expect([(await fromTrace()).title, (await fromStore('with a goal')).title]).toEqual(times(2, () => 'Refund order 7'));
});

test.each(['fromStore', 'fromBoth'])(
  '%s, what people did stands between the lives that it ended and began',
  async (source) => {
    const { run, chat, keel, clock, ...sources } = traced();
    const body = (handle) => chat(1).then(() => chat(2).then(() => handle.waitFor('approval')));
    const act = (action) => clock.advance(1_000).then(() => keel.runs.act(['r'], action, { by: 'on-call' }));
    await run(body, { budget: { calls: 1 } });
    await act({ type: 'topUp', calls: 4 });
    expect(await sources[source]()).toMatchObject({
      label: 'Ready',
      needsPerson: false,
      lives: [{ cause: 'Call limit reached' }],
    });
    await run(body);
    await act({ type: 'answer', name: 'approval', value: { password: 'hunter2' } });
    expect(await sources[source]()).toMatchObject({ label: 'Answered', needsPerson: false, limits: { calls: 5 } });
    await act({ type: 'cancel', message: 'Not needed' });
    const account = await sources[source]();
    expect(account).toMatchObject({ label: 'Cancelled', interventions: times(3, () => ({ by: 'on-call' })) });
    expect(historyOf(account).map(({ what, cause }) => what ?? cause)).toEqual([
      'Call limit reached',
      'Added 4 calls to its budget',
      'Waiting for approval',
      'Answered approval with {"password":"[redacted]"}',
      'Cancelled it: Not needed',
    ]);
  },
);

describeWithDatabase('a run that a fleet has set aside', (database) => {
  test('because it kept throwing is not said to have crashed', async () => {
    const schema = newSchema(database);
    const store = closedAfterTest(postgresStore(database.url, { schema }));
    const keel = createKeel({ store });
    const fleet = closedAfterTest(await openFleet({ keel, store, retryDelayMs: 0, maxAttempts: 2 }));
    await fleet.submit({ id: 'r' });
    await fleet.work(({ id }) => keel.run({ id }, () => Promise.reject(new Error('No such order'))));
    await expect.poll(() => keel.runs.inspect('r'), { timeout: 45_000 }).toMatchObject({ status: 'set_aside' });
    const { stdout } = await workspace().run(['runs', 'show', 'r', '--db', database.url, '--schema', schema]);
    expect(stdout).toMatch(/failed on every attempt.*No such order.*Fix what made it throw.*evenkeel runs retry r/s);
    expect(stdout).not.toMatch(/crash/);
  });
});

test.each(['fromStore', 'fromBoth'])('%s, a write in doubt has what a person needs to look it up', async (source) => {
  const { run, keel, ...sources } = traced();
  await run(() => keel.tool('send', refusing(502, 'Bad gateway'), { effect: 'write' })({ to: 'ann' }));
  const [{ idempotencyKey }] = (await keel.runs.inspect('r')).inDoubt;
  expect(placeOf(await sources[source]())).toMatchObject({
    status: 'in_doubt',
    input: expect.stringContaining('ann'),
    errors: [{ name: 'server error (502)', advice: expect.stringContaining('may have taken effect') }],
    notes: [expect.stringContaining(idempotencyKey)],
  });
});

test('a run that is still going has no failure, and a write under way is not in doubt', async () => {
  const { keel, chat, takes, clock, fromStore, fromBoth } = traced();
  const send = keel.tool('send', () => takes(5_000), { effect: 'write' });
  const running = keel.run({ id: 'r' }, () => chat('hi').then(() => send({})));
  await clock.advance(1_000);
  for (const account of [await fromStore(), await fromBoth()]) {
    expect(account).toMatchObject({ label: 'Running', failures: 0, usage: { calls: 2, usd: usd(0.01) } });
    expect(account.calls.map(({ status }) => status)).toEqual(['ok', 'running']);
  }
  await clock.runUntil(running);
});

test('a run that is resumed 60 times keeps its last 50 stops, and all its spend', async () => {
  const { run, chat, fromStore } = traced();
  async function body() {
    for (let turn = 0; turn < 61; turn++) await chat(turn);
  }
  for (let calls = 1; calls <= 61; calls++) await run(body, { budget: { calls } });
  const { label, lives, usage, gaps } = await fromStore();
  expect([label, lives.length, lives[0].number, usage.usd]).toEqual(['Completed after 60 stops', 51, 11, usd(0.61)]);
  expect(lives.slice(1).map(({ spend }) => spend.calls)).toEqual(times(50, () => 1));
  expect(gaps.join()).toContain('not on record');
});

describe('advice on a budget', () => {
  const actions = ({ next }) => next.map(({ action }) => action?.name);

  test('is to top it up only when it is the run’s own', async () => {
    const { run, chat, keel, fromStore } = traced();
    const body = () => chat(1).then(() => chat(2));
    await run(body, { id: 'own', budget: { calls: 1 } });
    await run(body, { id: 'parent', budget: { parent: createBudget({ calls: 1 }, { id: 'ann' }) } });
    await run(() => keel.model('local', () => REPLY, { model: 'my-own-model' })(1), {
      id: 'unpriced',
      budget: { usd: 1 },
    });
    expect((await fromStore('own')).next[0].command).toBe('evenkeel runs top-up own --calls AMOUNT');
    const [parent, unpriced] = [await fromStore('parent'), await fromStore('unpriced')];
    expect([parent.next[0].advice, unpriced.cause]).toEqual([
      'Raise the call limit of budget "ann".',
      'No price known',
    ]);
    expect([...actions(parent), ...actions(unpriced)]).not.toContain('top-up');
  });

  test('names a parent budget or a sub-agent, and never by the key of its call', async () => {
    const { run, chat, fromBoth } = traced();
    const body = () => chat(1).then(() => chat(2));
    await run(body, { id: 'parent', budget: { parent: createBudget({ calls: 1 }, { id: 'ann' }) } });
    await run((handle) => handle.agent('research', { budget: { calls: 1 } }, body));
    expect((await fromBoth('parent')).cause).toBe('Budget "ann": call limit reached');
    const { findings, calls, failures } = await fromBoth();
    expect([failures, calls[2].errors[0].advice]).toEqual([1, 'Raise the call limit of sub-agent "research".']);
    expect(JSON.stringify(findings)).not.toContain(calls[0].key);
  });

  test('names the gate when the gate answered 402', async () => {
    const { openai } = await setUpGate({ calls: 1 });
    const space = workspace();
    const store = sqliteStore(space.path('.evenkeel/runs.db'));
    const keel = createKeel({ store });
    const chat = keel.model('chat', (user) => openai.chat.completions.create({ model: 'gpt-4o', messages, user }));
    await keel.run({ id: 'r' }, () => chat('one').then(() => chat('two'))).finally(() => store.close());
    const { stdout } = await space.run(['runs', 'show', 'r']);
    expect(stdout).toMatch(/refused by the gate \(402\).*Top up the budget of its token at the gate/s);
    expect(stdout).not.toContain('runs top-up');
  });
});

test('an alert gives the cause and the advice that the page does', async () => {
  const sent = [];
  const alerts = createAlerts((alert) => sent.push(alert), { groupMs: 0 });
  const { run, keel, read, chat, takes, fromBoth } = traced({ onEvent: [alerts] });
  const bodies = {
    fatal: () => keel.model('main', refusing(401))('hi'),
    loop: () => repeat(read('find_order', () => [])),
    budget: () => chat(1).then(() => chat(2)),
    in_doubt: () => keel.tool('send', () => takes(9_000), { effect: 'write', timeoutMs: 10 })({}),
    run_failed: () => Promise.reject(httpError(500, 'No order 12')),
  };
  for (const [id, body] of Object.entries(bodies)) {
    await run(body, { id, budget: id === 'budget' ? { calls: 1 } : {} });
    await alerts.flush();
    const { cause, why, next } = await fromBoth(id);
    const alert = sent.find(({ kind }) => kind === id);
    expect([alert.cause, alert.next[0]]).toEqual([cause, next[0]]);
    expect(formatAlert(alert)).toContain(next[0].command ?? next[0].advice);
    if (id === 'loop') expect(alert.message).toBe(why);
  }
});

test('a stored run with version 1 of the record of its lives keeps its account', async () => {
  const { id, status, data, createdAt, entries } = JSON.parse(readFileSync(LIVES_FIXTURE, 'utf8'));
  const { store, fromStore } = traced();
  const { lease } = await store.acquire(id, { status, data, createdAt });
  await store.write(lease, { put: entries, release: true });
  expect(await fromStore(id)).toMatchObject({
    cause: 'last: key refused (401)',
    calls: [{ usage: { tokens: 1_000, usd: 0.01 } }, { status: 'degraded', servedBy: 'spare', life: 1 }],
    lives: [{ cause: 'Call limit reached', spend: { usd: usd(0.01) } }, { spend: { usd: usd(0.01) } }],
  });
});

describe('a trace of format 1, as it was first released', () => {
  test('gives retries, the breaker, the loop, the lives and the spend, without the time spent parked', async () => {
    const [run] = await accountsIn(TRACE_FIXTURE);
    expect(run).toMatchObject({
      status: 'completed',
      limits: { usd: 1 },
      usage: { tokens: 940, retries: 1 },
      end: { ms: 1_700 },
    });
    expect(run.calls[1]).toMatchObject({
      status: 'degraded',
      attempts: [{ sequel: 'Tried again after 800 ms.' }, {}, {}],
    });
    expect(run.breakers).toMatchObject([{ component: 'search', start: { ms: 1_400 } }]);
    expect(run.loops).toEqual([
      { agent: 'orders', label: 'Loop: stopped the agent', start: run.calls[4].start, end: run.calls[12].end },
    ]);
    expect(run.lives).toMatchObject([{ cause: 'Waiting for approval' }, { replayed: 3 }]);
    expect(run.failures).toBe(1);
    expect(run.findings.filter(({ calls }) => calls.length === 0)).toEqual([]);
  });

  test('gives the same causes, though its events have none of the newer fields', async () => {
    const { run, keel, read, chat, takes, clock, path } = traced();
    const book = keel.tool('book', () => 1, { effect: 'write', undo: () => {} });
    await run(() => keel.model('chat', refusing(404, 'x'), { rules: [] })('hi'), { id: 'threw' });
    await run(() => repeat(read('find_order', () => [])), { id: 'loop' });
    await run(() => chat(1).then(() => chat(2)), { id: 'budget', budget: { calls: 1 } });
    await run(() => keel.tool('send', () => takes(9_000), { effect: 'write', timeoutMs: 10 })({}), { id: 'doubt' });
    await run((handle) => book({}).then(() => handle.waitFor('approval')), { id: 'undone' });
    await clock.runUntil(keel.runs.rollback('undone'));
    await run(() => keel.model('chat', refusing(401))('hi'), { id: 'fatal' });
    const older = eventsIn(path)
      .filter(({ type }) => type !== 'run.rolled_back')
      .map(({ cause: _1, waitingFor: _2, life: _3, createdAt: _4, writer: _5, ...event }) => ({
        evenkeel: 1,
        ...event,
      }));
    const gist = ({ label, cause, next, failures, place }) => [label, cause, next, failures, place];
    expect((await accountsIn(workspace().save('t.jsonl', jsonLines(older)))).map(gist)).toEqual(
      (await accountsIn(path)).map(gist),
    );
  });
});
