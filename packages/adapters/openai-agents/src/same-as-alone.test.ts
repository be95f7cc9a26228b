// What the SDK guarantees by itself about pausing and resuming must hold under the guard too.
import { inOrder } from '@evenkeel/scenarios';
import { Agent, MemorySession, OpenAIResponsesCompactionSession, Runner, RunState, tool } from '@openai/agents';
import OpenAI from 'openai';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { call, setUp } from '../test/setup.ts';
import { guardSession, guardTools, pendingApprovals } from './index.ts';

const ASKS = { needsApproval: true };
const MAX_ATTEMPTS = 8;

/** What a program is built from. Alone, the guards leave their argument as it is. */
async function rigFor(script, isGuarded) {
  const { keel, runner, provider, requests, agentOf } = await setUp(script);
  const log = [];
  const did = (what) => log.push(what) && `${what} ${log.filter((one) => one === what).length}`;
  const plainRunner = new Runner({ modelProvider: provider, tracingDisabled: true });
  return {
    keel,
    log,
    requests,
    agentOf,
    plainRunner,
    runner: isGuarded ? runner : plainRunner,
    guard: (tools, options) => (isGuarded ? guardTools(keel, tools, options) : tools),
    session: (session) => (isGuarded ? guardSession(keel, session) : session),
    toolOf: (name, more) =>
      tool({
        name,
        description: name,
        parameters: z.object({ to: z.string() }),
        execute: ({ to }) => did(`${name} ${to}`),
        errorFunction: null,
        ...more,
      }),
  };
}

async function runToEnd(runner, agent, input, options) {
  const result = await runner.run(agent, input, options);
  await result.completed;
  return result;
}

/** Approves everything, with the state stored as text at each pause. */
async function turnAlone({ runner }, agent, optionsOf, asked) {
  let result = await runToEnd(runner, agent, 'Go.', optionsOf());
  while (result.interruptions.length > 0) {
    const state = await RunState.fromString(agent, result.state.toString());
    for (const item of state.getInterruptions()) asked.push(item.name) && state.approve(item);
    const { context: _inTheState, ...options } = optionsOf();
    result = await runToEnd(runner, agent, state, options);
  }
  return { output: result.finalOutput, context: result.runContext.context };
}

/** Approves everything. The body also pauses after the SDK has finished, and handles the SDK's own interruptions. */
async function turnGuarded({ keel, runner }, agent, optionsOf, asked, id) {
  async function body(run) {
    let result = await runToEnd(runner, agent, 'Go.', optionsOf());
    while (result.interruptions.length > 0) {
      for (const item of result.interruptions) {
        await run.step('own', () => ({ tool: item.name })).then(() => run.waitFor('own'));
        result.state.approve(item);
      }
      result = await runToEnd(runner, agent, result.state, optionsOf());
    }
    await run.waitFor('afterwards');
    return { output: result.finalOutput, context: result.runContext.context };
  }
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const result = await keel.run({ id }, body);
    if (result.status === 'completed') return result.value;
    for (const { name, request } of await pendingApprovals(keel, id)) {
      if (request) asked.push(request.tool);
      await keel.runs.answer(id, name, true);
    }
  }
  throw new Error('The turn did not end.');
}

async function observe({ script, build, turns = 1, sessionOf, contextOf }, stream, isGuarded) {
  const rig = await rigFor(script, isGuarded);
  const [agent, session, asked, results] = [build(rig), sessionOf?.(), [], []];
  const optionsOf = () => ({ stream, context: contextOf?.(), session: session && rig.session(session) });
  for (let turn = 0; turn < turns; turn++)
    results.push(await (isGuarded ? turnGuarded : turnAlone)(rig, agent, optionsOf, asked, `turn ${turn}`));
  const history = (await session?.getItems())?.map(({ type, role, name }) => role ?? `${type} ${name}`);
  const requests = rig.requests.map(({ prompts, results, unanswered }) => [prompts, results.toSorted(), unanswered]);
  return { results, asked, history, requests, work: rig.log };
}

/** The main agent calls its sub-agent, which follows `inner`. */
const delegating =
  (...inner) =>
  (request) =>
    (request.tools.includes('helper') ? inOrder(call('helper', { input: 'Help.' })) : inOrder(...inner))(request);
const withHelper = (rig, tools) => {
  const helper = new Agent({ name: 'helper', model: 'gpt-4o-mini', tools }).asTool({});
  return rig.agentOf({ tools: rig.guard([helper]) });
};
const addToCart = { execute: ({ to }, { context }) => `${context.cart.push(to)} in the cart.` };
const readCart = { ...ASKS, execute: (_args, { context }) => `Bought ${context.cart}.` };
const twoPerTurn = ({ prompts, results }) =>
  [call('look'), call('send')][results.length - 2 * (prompts.length - 1)] ?? { text: 'All done.' };

const PROGRAMS = {
  'finished calls do not run again after an approval': {
    script: inOrder(call('look'), call('send'), call('look'), call('send', { to: 'bob' })),
    build: (rig) => rig.agentOf({ tools: rig.guard([rig.toolOf('look'), rig.toolOf('send', ASKS)]) }),
    work: ['look ann', 'send ann', 'look ann', 'send bob'],
  },
  'a call beside one that waits runs once': {
    script: ({ results }) =>
      results.length > 0 ? { text: 'Done.' } : { calls: [...call('look').calls, ...call('send').calls] },
    build: (rig) => rig.agentOf({ tools: rig.guard([rig.toolOf('look'), rig.toolOf('send', ASKS)]) }),
    work: ['look ann', 'send ann'],
  },
  'a call that has run is not asked about, when its policy has changed since': {
    script: inOrder(call('pay'), call('send')),
    build(rig) {
      const pay = rig.toolOf('pay', { needsApproval: async () => rig.log.length > 0 });
      return rig.agentOf({ tools: rig.guard([pay, rig.toolOf('send', ASKS)]) });
    },
    work: ['pay ann', 'send ann'],
  },
  'an approval after a handoff': {
    script: inOrder(call('look'), call('transfer_to_billing', {}), call('send')),
    build(rig) {
      const billing = rig.agentOf({ name: 'billing', tools: rig.guard([rig.toolOf('send', ASKS)]) });
      return rig.agentOf({ tools: rig.guard([rig.toolOf('look')]), handoffs: [billing] });
    },
    work: ['look ann', 'send ann'],
  },
  'an approval inside an agent that is a tool': {
    script: delegating(call('look'), call('send')),
    build: (rig) => withHelper(rig, rig.guard([rig.toolOf('look'), rig.toolOf('send', ASKS)])),
    work: ['look ann', 'send ann'],
  },
  "the SDK's own approval of an unguarded tool, inside an agent that is a tool": {
    script: delegating(call('look'), call('send')),
    build: (rig) => withHelper(rig, rig.guard([rig.toolOf('look'), rig.toolOf('send', ASKS)], { send: false })),
    work: ['look ann', 'send ann'],
  },
  "a tool's changes to the context are kept": {
    script: inOrder(call('add'), call('add', { to: 'bob' }), call('buy')),
    contextOf: () => ({ cart: [] }),
    build: (rig) => rig.agentOf({ tools: rig.guard([rig.toolOf('add', addToCart), rig.toolOf('buy', readCart)]) }),
    work: [],
  },
  'and those of a tool beside one that waits': {
    script: ({ results }) =>
      results.length > 0 ? { text: 'Done.' } : { calls: [...call('buy').calls, ...call('add').calls] },
    contextOf: () => ({ cart: [] }),
    build: (rig) => rig.agentOf({ tools: rig.guard([rig.toolOf('add', addToCart), rig.toolOf('buy', readCart)]) }),
    work: [],
  },
  'and those of a sub-agent': {
    script: delegating(call('add')),
    contextOf: () => ({ cart: [] }),
    build: (rig) => withHelper(rig, rig.guard([rig.toolOf('add', addToCart)])),
    work: [],
  },
  'a session holds each turn once': {
    script: twoPerTurn,
    turns: 2,
    sessionOf: () => new MemorySession(),
    build: (rig) => rig.agentOf({ tools: rig.guard([rig.toolOf('look'), rig.toolOf('send', ASKS)]) }),
    work: ['look ann', 'send ann', 'look ann', 'send ann'],
  },
  'and so does one that compacts': {
    script: twoPerTurn,
    turns: 2,
    sessionOf() {
      const client = new OpenAI({ apiKey: 'test', baseURL: 'http://127.0.0.1:1' });
      return new OpenAIResponsesCompactionSession({
        client,
        compactionMode: 'input',
        shouldTriggerCompaction: () => false,
      });
    },
    build: (rig) => rig.agentOf({ tools: rig.guard([rig.toolOf('look'), rig.toolOf('send', ASKS)]) }),
    work: ['look ann', 'send ann', 'look ann', 'send ann'],
  },
};

describe.each([false, true])('stream: %s', (stream) => {
  test.each(Object.entries(PROGRAMS))('%s', async (_title, program) => {
    const alone = await observe(program, stream, false);
    expect(alone.work).toEqual(program.work);
    expect(await observe(program, stream, true)).toEqual(alone);
  });

  test("a session holds the input once, after the model's error ended a first attempt", async () => {
    const rig = await rigFor(({ serial }) => (serial === 1 ? { status: 400 } : { text: 'Done.' }), true);
    const session = rig.session(new MemorySession());
    const body = () => runToEnd(rig.runner, rig.agentOf(), 'Go.', { stream, session });
    await expect(rig.keel.run({ id: 'a' }, body)).rejects.toThrow();
    await rig.keel.run({ id: 'a' }, body);
    expect((await session.getItems()).map(({ role }) => role)).toEqual(['user', 'assistant']);
  });
});

test.each([
  ['a refusal holds', [true, false], 'completed'],
  ['a call that a stop kept from running is asked about', [false, true], 'waiting'],
])('%s, when its policy has changed since', async (_title, verdicts, ending) => {
  const rig = await rigFor(inOrder(call('send')), true);
  const caller = new AbortController();
  const needsApproval = async () => {
    const asks = verdicts.shift();
    if (!asks) caller.abort();
    return asks;
  };
  const agent = rig.agentOf({ tools: rig.guard([rig.toolOf('send', { needsApproval })]) });
  const attempt = (signal) => rig.keel.run({ id: 'a', signal }, () => runToEnd(rig.runner, agent, 'Go.'));
  await attempt(caller.signal);
  for (const { name } of await pendingApprovals(rig.keel, 'a')) await rig.keel.runs.answer('a', name, false);
  const { status, reason } = await attempt();
  expect([reason ?? status, rig.log]).toEqual([ending, []]);
});

describe('a RunState that was stored without evenkeel', () => {
  async function resumeWith(decide, script, build = (tools) => ({ tools })) {
    const rig = await rigFor(script, true);
    const tools = [rig.toolOf('send', ASKS)];
    const paused = await rig.plainRunner.run(rig.agentOf(build(tools, rig)), 'Go.');
    const agent = rig.agentOf(build(rig.guard(tools), rig));
    const state = await RunState.fromString(agent, paused.state.toString());
    decide(state, state.getInterruptions()[0]);
    const result = await rig.keel.run({}, async () => (await rig.runner.run(agent, state)).finalOutput);
    return [result.reason ?? result.value, ...rig.log];
  }
  const twice = inOrder(call('send'), call('send', { to: 'bob' }));
  const always = (state, item) => state.approve(item, { alwaysApprove: true });

  test.each([
    ['an approval serves its own call', (state, item) => state.approve(item), ['waiting', 'send ann']],
    ['a standing approval serves the next call too', always, ['All done.', 'send ann', 'send bob']],
    ['a standing refusal is kept', (state, item) => state.reject(item, { alwaysReject: true }), ['All done.']],
    ['a call with no decision does not run', () => {}, ['waiting']],
  ])('%s', async (_title, decide, expected) => {
    expect(await resumeWith(decide, twice)).toEqual(expected);
  });

  test("a standing approval does not serve another agent's call", async () => {
    const script = inOrder(call('send'), call('transfer_to_other', {}), call('send', { to: 'bob' }));
    const build = (tools, rig) => ({ tools, handoffs: [rig.agentOf({ name: 'other', tools })] });
    expect(await resumeWith(always, script, build)).toEqual(['waiting', 'send ann']);
  });
});
