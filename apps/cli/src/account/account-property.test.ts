import { traceFile } from '@evenkeel/observe';
import { createKeel, memoryStore } from 'evenkeel';
import { fakeClock } from 'evenkeel/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { workspace } from '../../test/cli.ts';
import { accountsIn, eventsIn, httpError, PRICE, REPLY } from '../../test/traced.ts';
import { storedAccount } from './stored-account.ts';

// Generated programs run on a real keel, through stops, crashes and resumes. What each run returned, and what its
// functions saw, is the truth against which its accounts are checked.

const RUNS = Number(process.env.EVENKEEL_PROPERTY_RUNS ?? 120);
const never = new Promise(() => {});

const weighted = (weights) =>
  fc.oneof(...Object.entries(weights).map(([value, weight]) => ({ arbitrary: fc.constant(value), weight })));
const leaf = fc.record({
  is: weighted({ model: 8, backed: 3, unpriced: 1, read: 8, write: 4, wait: 1, loop: 1, throw: 1 }),
  fate: weighted({ ok: 14, flaky: 3, missing: 3, denied: 1, down: 1, hangs: 1 }),
  ms: fc.integer({ min: 1, max: 40 }),
});
const { block } = fc.letrec((tie) => ({
  block: fc.array(fc.oneof({ maxDepth: 2 }, { arbitrary: leaf, weight: 4 }, { arbitrary: tie('nest'), weight: 1 }), {
    minLength: 1,
    maxLength: 5,
  }),
  nest: fc.record({ is: fc.constantFrom('step', 'agent', 'parallel', 'caught'), inside: tie('block') }),
}));
const scenario = fc.record({
  program: block,
  allOrNothing: fc.nat(2).map((draw) => draw === 0),
  calls: fc.option(fc.integer({ min: 1, max: 8 }), { nil: undefined, freq: 2 }),
  /** For each life, the function call at which its process dies, if it does. */
  deaths: fc.array(fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined, freq: 2 }), {
    minLength: 1,
    maxLength: 4,
  }),
});

/** Too rare to count on in a short run. */
const UNDO_FAILS = {
  program: ['write', 'throw'].map((is) => ({ is, fate: 'ok', ms: 1 })),
  allOrNothing: true,
  deaths: [undefined],
};

/** One process. Once it has died it saves nothing, reports nothing, and its lease is free. */
function startProcess({ store, clock, path }, diesAt, isFirst) {
  const { promise: death, resolve: die } = Promise.withResolvers();
  const seen = { outcomes: new Map() };
  let [made, isDead, lease] = [0, false];
  const trace = traceFile(path);
  const own = new Proxy(store, {
    get: (_store, name) =>
      typeof store[name] !== 'function'
        ? store[name]
        : async (...args) => {
            if (isDead) return never;
            const result = await store[name](...args);
            if (name === 'acquire') lease = result?.lease;
            return result;
          },
  });
  const keel = createKeel({ store: own, clock, onEvent: trace, random: () => 0.5, breaker: false, timeoutMs: 500 });

  async function work({ fate, ms }, { attempt }, value) {
    if (++made === diesAt) {
      isDead = true;
      trace.close();
      die(store.write(lease, { release: true }));
    }
    if (isDead) return never;
    await new Promise((resolve) => clock.setTimer(resolve, fate === 'hangs' && isFirst ? 60_000 : ms));
    if (fate === 'missing') throw httpError(404);
    if (fate === 'flaky' && attempt === 1) throw httpError(429);
    if (isFirst && (fate === 'denied' || fate === 'down')) throw httpError(fate === 'denied' ? 401 : 503);
    return value;
  }

  const answer = (op, context) => work(op, context, REPLY);
  const act = (op, context) => work(op, context, op.at);
  const guarded = {
    model: keel.model('model', answer, { price: PRICE }),
    backed: keel.model('backed', answer, { price: PRICE, fallback: { name: 'spare', run: () => REPLY, price: PRICE } }),
    unpriced: keel.model('unpriced', answer, { model: 'my-own-model' }),
    read: keel.tool('read', act, { effect: 'read', loop: false }),
    write: keel.tool('write', act, {
      effect: 'write',
      loop: false,
      undo: (_value, { input }) => (input.ms % 2 ? Promise.reject(httpError(404, 'Too late to undo')) : undefined),
    }),
  };
  const stuck = keel.tool('stuck', () => [], { effect: 'read' });

  async function perform(run, op, at) {
    const inside = async (handle) => {
      for (const [index, inner] of op.inside.entries()) await perform(handle, inner, `${at}.${index}`);
    };
    if (op.is === 'step') return run.step(`step${at}`, inside);
    if (op.is === 'agent') return run.agent(`agent${at}`, {}, inside);
    if (op.is === 'caught') return inside(run).catch(() => {});
    if (op.is === 'parallel')
      return Promise.all(op.inside.map((inner, index) => perform(run, inner, `${at}.${index}`)));
    if (op.is === 'wait') return run.waitFor(`wait${at}`);
    if (op.is === 'throw') return isFirst ? Promise.reject(new Error(`Bug at ${at}`)) : undefined;
    if (op.is === 'loop') for (let turn = 0; isFirst && turn < 20; turn++) await stuck({});
    else {
      const result = await guarded[op.is]({ ...op, at });
      if (result.status && !isDead) seen.outcomes.set(at, result.status);
    }
  }

  const run = (options, program) =>
    Promise.race([
      death.then(() => ({ status: 'crashed' })),
      keel
        .run(options, (handle) => perform(handle, { is: 'step', inside: program }, '0'))
        .catch((thrown) => ({ status: 'failed', thrown })),
    ]).finally(trace.close);
  return { run, seen };
}

const LABELS = {
  crashed: 'Crashed',
  failed: 'Failed',
  completed: 'Completed',
  waiting: 'Waiting',
  in_doubt: 'In doubt',
};
const labelOf = ({ status, reason, resumeAt }) => LABELS[reason ?? status] ?? (resumeAt ? 'Paused' : 'Stopped');
const sum = (parts, unit) => parts.reduce((total, part) => total + part[unit], 0);

function checkShape({ calls, findings, lives, spend, usage, failures, tone, place }) {
  expect(new Set(calls.map(({ key }) => key)).size).toBe(calls.length);
  for (const { start, end } of [...calls, ...lives]) expect(end.ms >= start.ms && end.order >= start.order).toBe(true);
  for (const unit of ['tokens', 'usd']) expect(sum(spend, unit)).toBeCloseTo(usage[unit], 8);
  for (const unit of ['calls', 'tokens', 'usd']) {
    const spends = lives.map((life) => life.spend);
    expect(sum(spends, unit)).toBeCloseTo(usage[unit], 8);
    expect(Math.min(...spends.map((one) => one[unit]))).toBeGreaterThanOrEqual(0);
  }
  // Every failed call can be reached from a finding, and none is there twice for one error.
  const reached = new Set(findings.filter(({ kind }) => kind === 'failure').flatMap((finding) => finding.calls));
  for (const [index, { status, failedBy }] of calls.entries()) {
    if (status === 'failed' || status === 'in_doubt') expect(reached.has(failedBy ?? index)).toBe(true);
  }
  if (tone === 'failed') expect([failures > 0, place !== undefined]).toEqual([true, calls.length > 0]);
}

test('a run’s accounts agree with its own results, from its trace, its store, and both', {
  timeout: 600_000,
}, async () => {
  const { path } = workspace();
  const endings = new Set();
  let count = 0;
  const property = fc.asyncProperty(scenario, async ({ program, allOrNothing, calls, deaths }) => {
    const clock = fakeClock({ now: 1_800_000_000_000 });
    const world = { store: memoryStore(), clock, path: path(`${count++}.jsonl`) };
    const { runs } = createKeel({ store: world.store, clock });
    const results = [];
    let [stored, seen] = [];
    for (const diesAt of deaths) {
      if (stored?.status === 'completed' || stored?.status === 'rolled_back') break;
      for (const name of stored?.waitingFor ?? []) await runs.answer('r', name, true);
      for (const { callId } of stored?.inDoubt ?? []) await runs.resolve('r', callId, { done: false });
      await clock.advance(1_000);
      const process = startProcess(world, diesAt, results.length === 0);
      const budget = { calls: results.length === 0 ? calls : 500 };
      results.push(await clock.runUntil(process.run({ id: 'r', allOrNothing, budget }, program)));
      [stored, seen] = [await runs.inspect('r'), process.seen];
    }

    const last = results.at(-1);
    const [traced, ...others] = await accountsIn(world.path);
    const alone = await storedAccount(world.store, stored);
    const both = await storedAccount(world.store, stored, { events: eventsIn(world.path) });
    const isRolledBack = stored.status === 'rolled_back';
    endings.add(both.label.replace(/ after.*/, ''));
    expect(others).toEqual([]);

    for (const account of [traced, alone, both]) {
      checkShape(account);
      expect(account.status).toBe(account === traced && last.status === 'crashed' ? 'unfinished' : stored.status);
      expect(account.lives).toHaveLength(results.length);
      // A trace alone cannot tell that its last life crashed, and a rollback follows the ending of its life.
      const known = last.status === 'crashed' || isRolledBack ? results.slice(0, -1) : results;
      expect(account.lives.slice(0, known.length).map(({ label }) => label)).toEqual(known.map(labelOf));
      for (const [index, { usage }] of results.entries()) {
        const spends = account.lives.slice(0, index + 1).map((life) => life.spend);
        for (const unit of usage ? ['calls', 'tokens', 'usd'] : [])
          expect(sum(spends, unit)).toBeCloseTo(usage[unit], 8);
      }
      if (last.status === 'crashed') continue;
      const { usdUnknown, ...counted } = stored.usage;
      expect(account.usage).toMatchObject({ ...counted, usd: expect.closeTo(counted.usd, 8) });
      expect(account.usage.usdUnknown).toBe(usdUnknown);
      expect([account.cause, account.why.split(' It met')[0], account.next]).toEqual([
        both.cause,
        both.why.split(' It met')[0],
        both.next,
      ]);
      if (isRolledBack) {
        const undos = (how) => account.calls.filter(({ undo }) => undo === how).length;
        expect([undos('done'), undos('failed')]).toEqual([
          stored.rollback.undone.length,
          stored.rollback.failed.length,
        ]);
      }
    }

    // What the body was told of each tool call is what the account says of it.
    for (const [at, status] of seen.outcomes) {
      expect(traced.calls.findLast(({ input }) => input?.includes(`"at": "${at}"`)).status).toBe(status);
    }
    const failed = (last.steps ?? []).filter(({ status }) => status === 'failed').length;
    if (last.steps)
      expect(alone.calls.filter(({ status }) => ['failed', 'blocked'].includes(status))).toHaveLength(failed);
  });
  await fc.assert(property, { seed: 21, numRuns: RUNS, examples: [[UNDO_FAILS]] });

  // The programs are worth something only if they reach every kind of ending.
  const kinds = [
    'Completed',
    'Crashed',
    'Failed',
    'In doubt',
    'Partly rolled back',
    'Rolled back',
    'Stopped',
    'Waiting',
  ];
  expect([...endings]).toEqual(expect.arrayContaining(kinds));
});
