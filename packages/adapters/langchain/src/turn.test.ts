// Resumes that LangGraph alone has no match for: after a stop, a restart, an upgrade, or a crash between two stores.
import { inOrder } from '@evenkeel/scenarios';
import { AIMessage } from '@langchain/core/messages';
import { Command, interrupt, isGraphBubbleUp, MemorySaver, MessagesAnnotation, StateGraph } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { createKeel, FatalError, memoryStore } from 'evenkeel';
import { createAgent, humanInTheLoopMiddleware } from 'langchain';
import { describe, expect, test, vi } from 'vitest';
import beforeTurns from '../test/fixtures/turn-0.json' with { type: 'json' };
import version1 from '../test/fixtures/turn-1.json' with { type: 'json' };
import { call, input, setUp, toolOf } from '../test/setup.ts';
import { twoApprovals } from '../test/two-approvals.ts';
import { guardMiddleware, guardTools, pendingApprovals, runThread } from './index.ts';

const config = { configurable: { thread_id: 'chat' } };
const turnOf = (run, graph, given = input) =>
  runThread(run, graph, { input: given, config }, (next, config) => graph.invoke(next, config));
const texts = ({ messages }) => messages.map(({ text }) => text);
const revokedOnce = () => vi.fn(() => 'Seen.').mockRejectedValueOnce(new FatalError('The key is revoked.'));
const callsOf = (...names) => ({ calls: names.map((name) => [name, { to: 'ann' }]) });

async function answerAll(keel, id, answer) {
  for (const { name } of await pendingApprovals(keel, id)) await keel.runs.answer(id, name, answer);
}

/** A graph of these nodes, one after another. */
const sequence = (nodes, checkpointer = new MemorySaver()) =>
  new StateGraph(MessagesAnnotation)
    .addSequence(Object.entries(nodes))
    .addEdge('__start__', Object.keys(nodes)[0])
    .compile({ checkpointer });

describe('a stop in a tool', () => {
  test('runs only that tool again, and not those beside it', async () => {
    const { keel, chat } = await setUp((request) =>
      request.results.length ? { text: 'Done.' } : callsOf('free', 'send', 'look'),
    );
    const [free, send] = [vi.fn(() => 'Free.'), vi.fn(() => 'Sent.')];
    const look = revokedOnce();
    const tools = [
      toolOf('free', free),
      toolOf('send', send),
      toolOf('look', () => vi.waitUntil(() => send.mock.calls.length).then(look)),
    ];
    const middleware = [guardMiddleware(keel, { tools: { free: false, look: { effect: 'read' } } })];
    const agent = createAgent({ model: chat(), tools, middleware, checkpointer: new MemorySaver() });
    const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, agent).then(texts));
    expect(await attempt()).toMatchObject({ reason: 'fatal' });
    expect((await attempt()).value).toEqual(['Go.', '', 'Free.', 'Sent.', 'Seen.', 'Done.']);
    expect([free, send, look].map(({ mock }) => mock.calls.length)).toEqual([1, 1, 2]);
  });

  test('leaves the thread fit for another turn, with a message that says why', async () => {
    const { keel, chat, requests } = await setUp(inOrder(call('look')));
    const tools = [toolOf('look', revokedOnce())];
    const agent = createAgent({
      model: chat(),
      tools,
      middleware: [guardMiddleware(keel)],
      checkpointer: new MemorySaver(),
    });
    await keel.run({}, (run) => turnOf(run, agent));
    expect(texts((await agent.graph.getState(config)).values).at(-1)).toContain('The key is revoked.');
    expect(await keel.run({}, (run) => turnOf(run, agent))).toMatchObject({ status: 'completed' });
    expect(requests.map(({ unanswered }) => unanswered)).toEqual([0, 0]);
  });

  test('keeps the nodes after a ToolNode from running until the resume', async () => {
    const keel = createKeel();
    const [plan, reply] = [
      vi.fn(() => ({ messages: [new AIMessage({ tool_calls: [{ id: '1', name: 'look', args: { to: 'ann' } }] })] })),
      vi.fn(() => {}),
    ];
    const graph = sequence({ plan, tools: new ToolNode(guardTools(keel, [toolOf('look', revokedOnce())])), reply });
    const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph).then(texts));
    expect(await attempt()).toMatchObject({ reason: 'fatal' });
    expect(reply).not.toHaveBeenCalled();
    expect((await attempt()).value).toEqual(['Go.', '', 'Seen.']);
    expect([plan, reply].map(({ mock }) => mock.calls.length)).toEqual([1, 1]);
  });

  test("does not ask again for the tool's approval, nor repeat its sub-agent's write", async () => {
    const { keel, chat, requests } = await setUp((request) =>
      (request.tools.includes('delegate') ? inOrder(call('delegate')) : inOrder(call('send'), call('look')))(request),
    );
    const send = vi.fn(() => 'Sent.');
    const review = humanInTheLoopMiddleware({ interruptOn: { send: true } });
    const tools = [toolOf('send', send), toolOf('look', revokedOnce())];
    const inner = createAgent({ model: chat(), tools, middleware: [review, guardMiddleware(keel)] });
    const delegate = toolOf('delegate', async () => texts(await inner.invoke(input)).join());
    const middleware = [guardMiddleware(keel, { tools: { delegate: { effect: 'read' } } })];
    const agent = createAgent({ model: chat(), tools: [delegate], middleware, checkpointer: new MemorySaver() });
    const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, agent).then(texts));
    expect(await attempt()).toMatchObject({ reason: 'waiting' });
    await answerAll(keel, 'a', { decisions: [{ type: 'approve' }] });
    expect(await attempt()).toMatchObject({ reason: 'fatal' });
    expect((await attempt()).value).toEqual(['Go.', '', 'Go.,,Sent.,,Seen.,All done.', 'All done.']);
    expect([send.mock.calls.length, requests.length]).toEqual([1, 5]);
  });
});

test('a node that catches the stop runs again', async () => {
  const keel = createKeel();
  const look = keel.tool('look', revokedOnce(), { effect: 'read' });
  const graph = sequence({
    look: async () => ({ messages: [(await look().catch(() => ({ data: 'Nothing.' }))).data] }),
  });
  const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph).then(texts));
  expect(await attempt()).toMatchObject({ reason: 'fatal' });
  expect((await attempt()).value).toEqual(['Go.', 'Seen.']);
});

describe.each([
  ['a result that can be stored', texts],
  ['one that cannot', (state) => ({ texts: texts(state), later() {} })],
])('a finished turn with %s', (_what, read) => {
  test('does not run again when the body resumes', async () => {
    const keel = createKeel({ replayGraceMs: 20 });
    const [reply, sent] = [vi.fn(() => ({ messages: ['Hello.'] })), []];
    const send = keel.tool('send', (to) => sent.push(to), { effect: 'write' });
    const graph = sequence({ reply, send: () => send('ann').then(() => ({})) });
    const attempt = () =>
      keel.run({ id: 'a' }, async (run) => {
        const result = await runThread(run, graph, { input, config }, (next, config) =>
          graph.invoke(next, config).then(read),
        );
        await run.waitFor('review');
        await send('ann');
        return result.texts ?? result;
      });
    await attempt();
    await keel.runs.answer('a', 'review', true);
    expect((await attempt()).value).toEqual(['Go.', 'Hello.']);
    expect([reply.mock.calls.length, sent]).toEqual([1, ['ann', 'ann']]);
  });
});

test.each([
  ['outlives the process', (saver) => saver, 2],
  ['is lost with the process', () => new MemorySaver(), 5],
])('two turns in one run, with a checkpointer that %s', async (_what, saverFor, replies) => {
  const [keel, saver] = [createKeel(), new MemorySaver()];
  const reply = vi.fn(() => ({ messages: ['Hello.'] }));
  const attempt = () =>
    keel.run({ id: 'a' }, async (run) => {
      const graph = sequence({ reply, ask: () => ({ messages: [interrupt('Well?')] }) }, saverFor(saver));
      await turnOf(run, graph);
      return texts(await turnOf(run, graph));
    });
  for (const answer of ['One.', 'Two.']) await attempt().then(() => answerAll(keel, 'a', answer));
  expect((await attempt()).value).toEqual(['Go.', 'Hello.', 'One.', 'Go.', 'Hello.', 'Two.']);
  expect(reply).toHaveBeenCalledTimes(replies);
});

test('a turn that is resumed after a later one finishes, and the thread keeps the later one', async () => {
  const keel = createKeel();
  const graph = sequence({
    ask: ({ messages }) => ({
      messages: [messages.at(-1).text === 'Go.' ? `${interrupt(1)} ${interrupt(2)}` : 'Hello.'],
    }),
  });
  const first = () => keel.run({ id: 'first' }, (run) => turnOf(run, graph).then(texts));
  await first();
  await keel.run({}, (run) => turnOf(run, graph, { messages: ['Hi.'] }));
  await answerAll(keel, 'first', 'yes').then(first);
  expect((await answerAll(keel, 'first', 'no').then(first)).value).toEqual(['Go.', 'yes no']);
  expect(texts((await graph.getState(config)).values)).toEqual(['Go.', 'Hi.', 'Hello.']);
});

test('an answer does not go to the next node, when an edit has stood in for the one that asked', async () => {
  const keel = createKeel();
  const asking = (question) => () => ({ messages: [interrupt(question)] });
  const graph = sequence({ draft: asking('Keep the draft?'), pay: asking('Pay?') });
  const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph));
  await attempt();
  await graph.updateState(config, { messages: ['Rewritten.'] }, 'draft');
  await answerAll(keel, 'a', 'Yes.').then(attempt);
  expect(await pendingApprovals(keel, 'a')).toMatchObject([{ request: 'Pay?' }]);
});

describe.each(['a node', 'a subgraph'])('when a retryPolicy around %s has run out', (around) => {
  test.each(['ann', 'bob'])("the resume needs one attempt, and the next node's write to %s is sent", async (to) => {
    const [keel, sent] = [createKeel({ replayGraceMs: 20 }), []];
    const send = keel.tool('send', (to) => sent.push(to), { effect: 'write' });
    const down = new Error('Down.');
    const check = vi
      .fn(() => ({}))
      .mockRejectedValueOnce(down)
      .mockRejectedValueOnce(down);
    const node = () => send('ann').then(check);
    const retryPolicy = { maxAttempts: 2, initialInterval: 1, jitter: false, logWarning: false };
    const graph = new StateGraph(MessagesAnnotation)
      .addNode('first', around === 'a node' ? node : sequence({ node }, null), { retryPolicy })
      .addNode('next', () => send(to).then(() => ({})))
      .addNode('ask', () => ({ messages: [interrupt('Well?')] }))
      .addNode('last', () => send('cy').then(() => ({})))
      .addEdge('__start__', 'first')
      .addEdge('first', 'next')
      .addEdge('next', 'ask')
      .addEdge('ask', 'last')
      .compile({ checkpointer: new MemorySaver() });
    const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph));
    await expect(attempt()).rejects.toThrow('Down.');
    await attempt().then(() => answerAll(keel, 'a', 'Yes.'));
    expect([(await attempt()).status, ...sent]).toEqual(['completed', 'ann', 'ann', to, 'cy']);
  });
});

test.each(['errorHandler', 'default'])("a failed %s replays its own write, and not its node's", async (which) => {
  const [keel, sent] = [createKeel({ replayGraceMs: 20 }), []];
  const send = keel.tool('send', (to) => sent.push(to), { effect: 'write' });
  const flaky = vi.fn(() => {}).mockRejectedValueOnce(new Error('Down.'));
  const errorHandler = () =>
    send('bob')
      .then(flaky)
      .then(() => send('cy'))
      .then(() => ({}));
  const fail = () => send('ann').then(() => Promise.reject(new Error('No.')));
  const graph = new StateGraph(MessagesAnnotation)
    .setNodeDefaults(which === 'default' ? { errorHandler } : {})
    .addNode('fail', fail, which === 'default' ? {} : { errorHandler })
    .addEdge('__start__', 'fail')
    .compile({ checkpointer: new MemorySaver() });
  const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph));
  await expect(attempt()).rejects.toThrow('Down.');
  expect([(await attempt()).status, ...sent]).toEqual(['completed', 'ann', 'bob', 'cy']);
});

test('a restart runs the turn from its start, and keeps its writes', async () => {
  const [keel, log] = [createKeel({ replayGraceMs: 20 }), []];
  const attempt = twoApprovals(keel, new MemorySaver(), log);
  await attempt();
  await keel.runs.restart('r');
  for (const answer of ['yes', 'no']) await attempt().then(() => answerAll(keel, 'r', answer));
  expect((await attempt()).value).toEqual({ first: 'yes', second: 'no' });
  expect(log).toEqual(['load', 'send ann', 'load', 'send bob', 'send ann']);
});

test('a rollback finds the undo of a step in a node that the resume passed over', async () => {
  const [keel, undo] = [createKeel(), vi.fn()];
  const graph = sequence({
    hold: () => keel.current().step('hold', () => ({}), { undo }),
    ask: () => {
      throw new Error(interrupt('Well?'));
    },
  });
  const attempt = () => keel.run({ id: 'a', allOrNothing: true }, (run) => turnOf(run, graph));
  await attempt().then(() => answerAll(keel, 'a', 'No.'));
  await expect(attempt()).rejects.toThrow('No.');
  expect(undo).toHaveBeenCalledOnce();
});

test.each([
  ['before turns were saved', beforeTurns, ['load', 'send ann']],
  ['as version 1 of a turn', version1, ['send ann']],
])('a run that was stored %s resumes', async (_when, { run, entries, checkpoints }, work) => {
  const [store, saver, log] = [memoryStore(), new MemorySaver(), []];
  await store.write((await store.acquire('r', run)).lease, { put: entries, release: true });
  for (const { parent, checkpoint, metadata, pendingWrites } of checkpoints) {
    const saved = await saver.put({ configurable: { thread_id: 'chat', checkpoint_id: parent } }, checkpoint, metadata);
    for (const [task, writes] of Map.groupBy(pendingWrites, ([writer]) => writer))
      await saver.putWrites(
        saved,
        writes.map(([, ...write]) => write),
        task,
      );
  }
  const keel = createKeel({ store });
  await answerAll(keel, 'r', 'no');
  expect((await twoApprovals(keel, saver, log)()).value).toEqual({ first: 'yes', second: 'no' });
  expect(log).toEqual(work);
});

describe.each([
  ['a crash', 'async'],
  ['a crash', 'exit'],
  ["a failure of the run's store", 'async'],
])('%s, with durability %s', (fault, durability) => {
  /** After `limit` writes to the store and the checkpointer together, neither takes another, as if the process had died. */
  function mortal(limit) {
    const life = { writes: 0, isOver: false, hasDied: false };
    const cut = (target, method) => {
      const original = target[method].bind(target);
      target[method] = async (...args) => {
        life.isOver ||= ++life.writes === limit;
        life.hasDied ||= life.isOver;
        if (!life.isOver) return original(...args);
        if (args[1]?.release) await original(args[0], { release: true });
        throw new Error('The process has died.');
      };
    };
    const [store, saver] = [memoryStore(), new MemorySaver()];
    cut(store, 'write');
    if (fault === 'a crash') for (const method of ['put', 'putWrites']) cut(saver, method);
    return { life, store, saver };
  }

  async function finishDespite(limit) {
    const { life, store, saver } = mortal(limit);
    const keel = createKeel({ store, replayGraceMs: 20 });
    const sent = new Map();
    const reconcile = (_to, { idempotencyKey }) => ({ done: sent.has(idempotencyKey) });
    const guarded = keel.tool(
      'send',
      (to, { idempotencyKey }) => void sent.set(idempotencyKey, [sent.get(idempotencyKey), to].join('')),
      { effect: 'write', reconcile },
    );
    const send = (to) => () => guarded(to).then(() => ({ messages: [to] }));
    const ask = () => ({ messages: [interrupt('Well?'), interrupt('Sure?')] });
    const look = guardTools(keel, [toolOf('look', revokedOnce())], { look: { effect: 'read' } });
    const plan = () => ({
      messages: [new AIMessage({ tool_calls: [{ id: '1', name: 'look', args: { to: 'ann' } }] })],
    });
    const inner = sequence({ b: send('bob'), ask, c: send('ann') }, null);
    const graph = sequence({ a: send('ann'), inner, plan, tools: new ToolNode(look), d: send('ann') }, saver);
    const turn = { input, config: { ...config, durability } };
    let [result, asked] = [undefined, 0];
    for (let attempt = 0; attempt < 7 && result?.status !== 'completed'; attempt++) {
      const body = (run) => runThread(run, graph, turn, (next, config) => graph.invoke(next, config).then(texts));
      result = await keel.run({ id: 'a' }, body).catch(() => {});
      life.isOver = false;
      if (result?.reason === 'waiting') await answerAll(keel, 'a', `Yes ${++asked}.`);
    }
    return { hasDied: life.hasDied, facts: { limit, value: result?.value, sent: [...sent.values()] } };
  }

  test('at any write, it repeats no call, loses none, and asks each question once', async () => {
    let limit = 0;
    for (let hasDied = true; hasDied; ) {
      const ended = await finishDespite(++limit);
      const value = ['Go.', 'ann', 'bob', 'Yes 1.', 'Yes 2.', 'ann', '', 'Seen.', 'ann'];
      expect(ended.facts).toEqual({ limit, value, sent: ['ann', 'bob', 'ann', 'ann'] });
      ({ hasDied } = ended);
    }
    expect(limit).toBeGreaterThan(30);
  }, 120_000);
});

test.each([
  ["the graph's thread", undefined, ['ann']],
  ['a thread of its own, if it has one', (turn) => `own ${turn}`, ['ann', 'ann']],
])("a run is in %s, for once: 'thread'", async (_which, threadOf, expected) => {
  const [keel, sent] = [createKeel(), []];
  const send = keel.tool('send', (to) => sent.push(to), { effect: 'write', once: 'thread' });
  const graph = sequence({ send: () => send('ann').then(() => ({})) });
  for (const id of ['1', '2']) await keel.run({ id, thread: threadOf?.(id) }, (run) => turnOf(run, graph));
  expect(sent).toEqual(expected);
  expect((await keel.runs.inspect('1')).thread).toBe(threadOf?.('1') ?? 'chat');
});

test('a streamed turn that an error ended goes on with a Command, and streams only the rest', async () => {
  const keel = createKeel();
  const flaky = vi.fn(() => ({ messages: ['Two.'] })).mockRejectedValueOnce(new Error('Down.'));
  const graph = sequence({ one: () => ({ messages: ['One.'] }), two: flaky });
  const given = [];
  const stream = async (next, config) => {
    given.push(next);
    return (await Array.fromAsync(await graph.stream(next, { ...config, streamMode: 'updates' }))).flatMap(Object.keys);
  };
  const attempt = () => keel.run({ id: 'a' }, (run) => runThread(run, graph, { input, config }, stream));
  await expect(attempt()).rejects.toThrow('Down.');
  expect((await attempt()).value).toEqual(['two']);
  expect(given).toEqual([input, expect.any(Command)]);
});

test('a cancelled turn goes on from the node that was cut off', async () => {
  const [keel, caller] = [createKeel(), new AbortController()];
  const look = keel.tool('look', () => 'Seen.', { effect: 'read' });
  const first = vi.fn(() => caller.abort());
  const graph = sequence({ first, look: async () => ({ messages: [(await look()).data] }) });
  const attempt = (signal) => keel.run({ id: 'a', signal }, (run) => turnOf(run, graph).then(texts));
  expect(await attempt(caller.signal)).toMatchObject({ reason: 'cancelled' });
  expect((await attempt()).value).toEqual(['Go.', 'Seen.']);
  expect(first).toHaveBeenCalledOnce();
});

test('a write in doubt, once resolved, is not sent again', async () => {
  const { keel, chat } = await setUp(inOrder(call('send'), call('send', 'bob')));
  const send = vi.fn(() => 'Sent.').mockRejectedValueOnce(Object.assign(new Error('Bad gateway.'), { status: 502 }));
  const [tools, middleware] = [[toolOf('send', send)], [guardMiddleware(keel)]];
  const agent = createAgent({ model: chat(), tools, middleware, checkpointer: new MemorySaver() });
  const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, agent).then(texts));
  for (const _again of [1, 2]) expect(await attempt()).toMatchObject({ reason: 'in_doubt' });
  await keel.runs.resolve('a', 'send', { done: true, value: 'Found sent.' });
  expect((await attempt()).value).toEqual(['Go.', '', 'Found sent.', '', 'Sent.', 'All done.']);
  expect(send).toHaveBeenCalledTimes(2);
});

test("a node's own thread, with its own runThread, is passed over with the node", async () => {
  const [keel, sent] = [createKeel({ replayGraceMs: 20 }), []];
  const send = keel.tool('send', (to) => sent.push(to), { effect: 'write' });
  const inner = sequence({ send: () => send('ann').then(() => ({})) });
  const own = { input, config: { configurable: { thread_id: 'inner' } } };
  const graph = sequence({
    nested: () => runThread(keel.current(), inner, own, (next, config) => inner.invoke(next, config)).then(() => ({})),
    ask: () => ({ messages: [interrupt('Well?')] }),
    last: () => send('ann').then(() => ({})),
  });
  const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph));
  await attempt().then(() => answerAll(keel, 'a', 'Yes.'));
  expect(await attempt()).toMatchObject({ status: 'completed' });
  expect(sent).toEqual(['ann', 'ann']);
});

test("a subgraph's write is not repeated when its tool was retried before the interrupt", async () => {
  const [keel, sent] = [createKeel({ retry: { baseDelayMs: 1 }, replayGraceMs: 20 }), []];
  const send = keel.tool('send', (to) => sent.push(to), { effect: 'write' });
  const sending = (to) => () => send(to).then(() => ({}));
  const flaky = vi.fn(() => {}).mockRejectedValueOnce(Object.assign(new Error('Down.'), { status: 503 }));
  const ask = () => ({ messages: [interrupt('Well?')] });
  const inner = sequence({ a: sending('ann'), flaky, b: sending('bob'), ask, c: sending('cy') }, null);
  const passThrough = isGraphBubbleUp;
  const delegate = keel.tool('delegate', () => inner.invoke(input).then(texts), { effect: 'read', passThrough });
  const graph = sequence({ outer: () => delegate().then(() => ({})) });
  const attempt = () => keel.run({ id: 'a' }, (run) => turnOf(run, graph));
  let result = await attempt();
  for (let asked = 0; result.reason === 'waiting' && asked < 3; asked++)
    result = await answerAll(keel, 'a', 'Yes.').then(attempt);
  expect([result.status, ...sent]).toEqual(['completed', 'ann', 'bob', 'cy']);
});
