// What LangGraph guarantees by itself about resuming must hold under `runThread` too.
import { setTimeout as delay } from 'node:timers/promises';
import { inOrder } from '@evenkeel/scenarios';
import {
  Annotation,
  Command,
  entrypoint,
  getPreviousState,
  interrupt,
  MessagesAnnotation,
  Send,
  StateGraph,
  task,
} from '@langchain/langgraph';
import { ToolNode, toolsCondition } from '@langchain/langgraph/prebuilt';
import { createAgent, createMiddleware, humanInTheLoopMiddleware } from 'langchain';
import { describe, expect, test } from 'vitest';
import { expectSameAsAlone } from '../test/differential.ts';
import { call, input, toolOf } from '../test/setup.ts';

const Notes = Annotation.Root({ notes: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }) });

/** A graph whose stages run one after another. A stage is its parallel nodes, by name. What a node gives is noted. */
function stages(list, options, state = Notes) {
  const graph = new StateGraph(state);
  let before = ['__start__'];
  for (const stage of list) {
    for (const [name, node] of Object.entries(stage)) {
      const noting = async (given) => ({ notes: [`${name}: ${await node(given)}`] });
      graph.addNode(name, node.invoke || state !== Notes ? node : noting);
      graph.addEdge(before.length === 1 ? before[0] : before, name);
    }
    before = Object.keys(stage);
  }
  return graph.compile(options);
}

/** The provider is down for its `serial`th request. */
const downAt = (serial, script) => () => (request) => (request.serial === serial ? { status: 503 } : script(request));
const sender = ({ did }) => toolOf('send', ({ to }) => `Sent to ${to}, ${did(`send ${to}`)}.`);
const approve = ({ actionRequests }) => ({ decisions: actionRequests.map(() => ({ type: 'approve' })) });

const PROGRAMS = {
  'finished nodes do not run again after an interrupt': {
    build: ({ did, checkpointer }) =>
      stages(
        [
          { a: () => did('a') },
          { ask: () => interrupt('one') },
          { b: () => did('b') },
          { more: () => interrupt('two') },
        ],
        { checkpointer },
      ),
    work: ['a', 'b'],
  },
  'finished nodes do not run again after an error': {
    build: ({ did, failOnce, checkpointer }) =>
      stages([{ a: () => did('a') }, { b: () => failOnce('b') }], { checkpointer }),
    work: ['a', 'b', 'b'],
  },
  "finished nodes do not run again after the model's outage": {
    script: downAt(1, () => ({ text: 'Hello.' })),
    build: ({ did, model, chat, checkpointer }) =>
      stages([{ a: () => did('a') }, { b: async () => (await model(chat).invoke('Hi.')).text }], { checkpointer }),
    work: ['a'],
  },
  'a node beside an interrupted one keeps its result': {
    build: ({ did, write, checkpointer }) =>
      stages([{ a: () => did('a'), b: () => write('send')('ann'), ask: () => interrupt('one') }], { checkpointer }),
    work: ['a', 'send ann'],
  },
  'a node beside a failed one keeps its result': {
    build: ({ did, failOnce, checkpointer }) =>
      stages([{ a: () => did('a'), b: () => delay(30).then(() => failOnce('b')) }], { checkpointer }),
    work: ['a', 'b', 'b'],
  },
  'an equal write after the interrupt is sent again, and so is a different one': {
    build({ write, checkpointer }) {
      const send = write('send');
      const list = [{ a: () => send('ann') }, { ask: () => interrupt('one') }, { b: () => send('ann') }];
      return stages([...list, { more: () => interrupt('two') }, { c: () => send('bob') }], { checkpointer });
    },
    work: ['send ann', 'send ann', 'send bob'],
  },
  'a question may hold a value that is new each time': {
    build: ({ did, checkpointer }) =>
      stages([{ draft: () => did('draft') }, { ask: ({ notes }) => interrupt(`${notes} at ${did('ask')}`) }], {
        checkpointer,
      }),
    work: ['ask', 'ask', 'draft'],
  },
  'several interrupts in one node, with the same question twice': {
    build: ({ did, checkpointer }) =>
      stages([{ ask: () => [did('top'), interrupt('age'), interrupt('age'), interrupt('name')] }], { checkpointer }),
    work: ['top', 'top', 'top', 'top'],
  },
  "a node that fails between two interrupts does not take the first's answer for the second": {
    build: ({ failOnce, checkpointer }) =>
      stages([{ ask: () => [interrupt('one'), failOnce('between'), interrupt('two')] }], { checkpointer }),
    work: ['between', 'between', 'between'],
  },
  'a node that ends with no output is not asked again beside one that asks twice': {
    build: ({ did, checkpointer }) =>
      stages(
        [{ a: () => void did(interrupt('a')), b: () => void did(interrupt('b') + interrupt('c')) }],
        { checkpointer },
        MessagesAnnotation,
      ),
    work: ['a ok', 'a ok', 'b okc ok'],
  },
  "an error handler's interrupts pause the turn, and its write is not taken for the failed node's": {
    build({ write, failOnce, checkpointer }) {
      const send = write('send');
      const fail = async () => Promise.reject(new Error(`${interrupt('one')} ${await send('ann')}`));
      const errorHandler = async () => ({
        notes: [interrupt('two'), failOnce('handler'), interrupt('three'), await send('bob')],
      });
      return new StateGraph(Notes)
        .addNode('a', fail, { errorHandler })
        .addEdge('__start__', 'a')
        .compile({ checkpointer });
    },
    work: ['handler', 'handler', 'handler', 'send ann', 'send bob'],
  },
  "a Command's answer is not given again to the next interrupt after an error": {
    build: ({ failOnce, checkpointer }) =>
      stages([{ ask: () => [interrupt('one'), failOnce('between'), interrupt('two')] }], { checkpointer }),
    async play({ turn, graph, config }) {
      const [{ id }] = (await graph.invoke({}, config)).__interrupt__;
      return turn({ input: new Command({ resume: { [id]: 'yes' } }) });
    },
    work: ['between', 'between', 'between'],
  },
  'false is an answer': {
    answer: () => false,
    build: ({ did, checkpointer }) => stages([{ ask: () => did(`got ${interrupt('one')}`) }], { checkpointer }),
    work: ['got false'],
  },
  'the tasks of a fan-out each keep their result and get their own answer': {
    build: ({ did, checkpointer }) =>
      new StateGraph(Notes)
        .addNode('each', ({ n }) => ({ notes: [n === 1 ? did('plain') : did(interrupt(n))] }))
        .addConditionalEdges('__start__', () => [1, 2, 3].map((n) => new Send('each', { n })))
        .compile({ checkpointer }),
    work: ['2 ok', '3 ok', 'plain'],
  },
  'a subgraph goes on from its own interrupted node': {
    build({ did, write, checkpointer }) {
      const send = write('send');
      const deep = stages([{ c: () => send('ann') }, { deeper: () => interrupt('two') }, { d: () => send('ann') }]);
      const inner = stages([{ b: () => did('b') }, { ask: () => interrupt('one') }, { deep }]);
      return stages([{ a: () => did('a') }, { inner }], { checkpointer });
    },
    work: ['a', 'b', 'send ann', 'send ann'],
  },
  'a subgraph that a node invokes goes on from its failed node': {
    build({ write, failOnce, checkpointer }) {
      const send = write('send');
      const inner = stages([{ b: () => send('ann') }, { c: () => failOnce('c') }, { d: () => send('bob') }]);
      return stages([{ outer: async () => (await inner.invoke({})).notes }], { checkpointer });
    },
    work: ['c', 'c', 'send ann', 'send bob'],
  },
  'a subgraph with a memory of its own': {
    build({ write, checkpointer }) {
      const send = write('send');
      const list = [{ b: () => send('ann') }, { ask: () => interrupt('one') }, { c: () => send('ann') }];
      const inner = stages(list, { checkpointer: true });
      return stages([{ outer: async () => (await inner.invoke({})).notes }], { checkpointer });
    },
    play: async ({ turn }) => [await turn(), await turn()],
    work: Array(4).fill('send ann'),
  },
  "a task()'s result is kept through an interrupt and an error": {
    build({ did, write, failOnce, checkpointer }) {
      const [draw, send] = [task('draw', async () => did('draw')), task('send', write('send'))];
      const review = task('review', async (what) => interrupt(what));
      return entrypoint({ name: 'flow', checkpointer }, async () => {
        const first = [await draw(), await send('ann'), interrupt('one'), await review('two')];
        failOnce('flow');
        return [...first, await send('ann'), await send('bob')];
      });
    },
    work: ['draw', 'flow', 'flow', 'send ann', 'send ann', 'send bob'],
  },
  "an entrypoint sees its last turn's result": {
    build: ({ did, checkpointer }) =>
      entrypoint({ name: 'flow', checkpointer }, async () => [...(getPreviousState() ?? []), did(interrupt('one'))]),
    play: async ({ turn }) => [await turn(), await turn()],
    work: ['one ok', 'one ok'],
  },
  'a tool call beside an interrupted one runs once, guarded or not': {
    input,
    script: () => (request) =>
      request.results.length
        ? { text: 'Done.' }
        : { calls: ['send', 'free', 'ask'].map((name) => [name, { to: 'ann' }]) },
    build(rig) {
      const tools = [sender(rig), toolOf('free', () => `${rig.did('free')}`), toolOf('ask', ({ to }) => interrupt(to))];
      const { chat: model, checkpointer } = rig;
      return createAgent({ model, tools, checkpointer, middleware: rig.middleware({ tools: { free: false } }) });
    },
    work: ['free', 'send ann'],
  },
  "human-in-the-loop middleware, beside another middleware's hooks": {
    input,
    answer: approve,
    script: () => inOrder(call('send'), call('send'), call('send', 'bob')),
    build(rig) {
      const hooks = createMiddleware({
        name: 'hooks',
        beforeAgent: () => void rig.did('before'),
        afterAgent: () => void rig.did('after'),
      });
      const middleware = [hooks, humanInTheLoopMiddleware({ interruptOn: { send: true } }), ...rig.middleware()];
      return createAgent({ model: rig.chat, tools: [sender(rig)], checkpointer: rig.checkpointer, middleware });
    },
    work: ['after', 'before', 'send ann', 'send ann', 'send bob'],
  },
  'an agent goes on from the model call that failed': {
    input,
    script: downAt(2, inOrder(call('send'), call('send'))),
    build(rig) {
      const hooks = createMiddleware({ name: 'hooks', beforeAgent: () => void rig.did('before') });
      const { chat: model, checkpointer } = rig;
      return createAgent({ model, tools: [sender(rig)], checkpointer, middleware: [hooks, ...rig.middleware()] });
    },
    work: ['before', 'send ann', 'send ann'],
  },
  'an agent that is a node goes on from its failed model call, and the next node waits for it': {
    input,
    script: downAt(2, inOrder(call('send'), call('send'))),
    build(rig) {
      const agent = createAgent({ model: rig.chat, tools: [sender(rig)], middleware: rig.middleware() }).graph;
      const logging = (name) => () => void rig.did(name);
      const list = [{ a: logging('a') }, { agent, beside: logging('beside') }, { reply: logging('reply') }];
      return stages(list, { checkpointer: rig.checkpointer }, MessagesAnnotation);
    },
    work: ['a', 'beside', 'reply', 'send ann', 'send ann'],
  },
  'a sub-agent in a tool goes on from its own interrupt': {
    input,
    answer: approve,
    script: () => (request) =>
      (request.tools.includes('delegate') ? inOrder(call('delegate')) : inOrder(call('send'), call('send')))(request),
    build(rig) {
      const review = humanInTheLoopMiddleware({ interruptOn: { send: true } });
      const inner = createAgent({ model: rig.chat, tools: [sender(rig)], middleware: [review, ...rig.middleware()] });
      const delegate = toolOf('delegate', async () => (await inner.invoke(input)).messages.at(-1).text);
      const middleware = rig.middleware({ tools: { delegate: { effect: 'read' } } });
      return createAgent({ model: rig.chat, tools: [delegate], checkpointer: rig.checkpointer, middleware });
    },
    work: ['send ann', 'send ann'],
  },
  "a graph of one's own, with a ToolNode and a failed model call": {
    input,
    script: downAt(2, inOrder(call('send'), call('send'))),
    build(rig) {
      const tools = rig.tools([sender(rig)]);
      const model = rig.model(rig.chat.bindTools(tools));
      return new StateGraph(MessagesAnnotation)
        .addNode('load', () => void rig.did('load'))
        .addNode('model', async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
        .addNode('tools', new ToolNode(tools))
        .addEdge('__start__', 'load')
        .addEdge('load', 'model')
        .addConditionalEdges('model', toolsCondition)
        .addEdge('tools', 'model')
        .compile({ checkpointer: rig.checkpointer });
    },
    work: ['load', 'send ann', 'send ann'],
  },
  'an edit of the state during an interrupt is kept': {
    build: ({ did, checkpointer }) =>
      stages([{ a: () => did('a') }, { ask: ({ notes }) => `${notes} ${interrupt('one')}` }], { checkpointer }),
    play: ({ turn, graph, config }) => turn({ whilePaused: () => graph.updateState(config, { notes: ['edited'] }) }),
    work: ['a'],
  },
  'a static breakpoint is passed with a null input': {
    build: ({ did, checkpointer }) =>
      stages([{ a: () => did('a') }, { b: () => did('b') }, { ask: () => interrupt('one') }], {
        checkpointer,
        interruptBefore: ['b'],
      }),
    play: ({ turn }) => turn().then(() => turn({ input: null })),
    work: ['a', 'b'],
  },
  'an interrupt from before evenkeel is resumed with a Command': {
    build: ({ did, checkpointer }) =>
      stages([{ a: () => did('a') }, { b: () => did('b'), ask: () => [interrupt('one'), interrupt('two')] }], {
        checkpointer,
      }),
    play: ({ turn, graph, config }) =>
      graph.invoke({}, config).then(() => turn({ input: new Command({ resume: 'yes' }) })),
    work: ['a', 'b'],
  },
  'a new turn takes the place of one that was left at its interrupt': {
    build: ({ did, checkpointer }) =>
      stages([{ a: () => did('a') }, { ask: () => interrupt('one') }], { checkpointer }),
    play: async ({ turn }) => [await turn({ isAbandoned: true }), await turn(), await turn()],
    work: ['a', 'a', 'a'],
  },
};

const timeTravel = {
  build: ({ did, checkpointer }) =>
    stages([{ a: () => did('a') }, { b: () => did('b') }, { ask: () => interrupt('one') }], { checkpointer }),
  async play({ turn, graph, config }, change) {
    await turn();
    const past = (await Array.fromAsync(graph.getStateHistory(config))).find(({ next }) => next[0] === 'b');
    return turn({ input: null, config: change ? await graph.updateState(past.config, change) : past.config });
  },
};

describe.each(['async', 'sync', 'exit'])('with durability %s', (durability) => {
  test.each(Object.entries(PROGRAMS))('%s', async (_title, program) => {
    expect((await expectSameAsAlone({ ...program, options: { durability } })).work).toEqual(program.work);
  });
});

test.each([undefined, { notes: ['edited'] }])(
  'time travel runs only what follows the checkpoint: %o',
  async (change) => {
    const { work } = await expectSameAsAlone({ ...timeTravel, play: (parts) => timeTravel.play(parts, change) });
    expect(work).toEqual(['a', 'b', 'b']);
  },
);
