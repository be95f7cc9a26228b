// The program that the saved turns in fixtures/ were made with.
import './no-tracing.ts';
import { Annotation, interrupt, StateGraph } from '@langchain/langgraph';
import { runThread } from '../src/index.ts';

export function twoApprovals(keel, checkpointer, log) {
  const send = keel.tool('send', (to) => log.push(`send ${to}`), { effect: 'write' });
  const graph = new StateGraph(Annotation.Root({ first: Annotation(), second: Annotation() }))
    .addSequence([
      ['load', () => void log.push('load')],
      ['ann', () => send('ann').then(() => ({}))],
      ['ask', () => ({ first: interrupt('first') })],
      ['bob', () => send('bob').then(() => ({}))],
      ['again', () => ({ second: interrupt('second') })],
      ['last', () => send('ann').then(() => ({}))],
    ])
    .addEdge('__start__', 'load')
    .compile({ checkpointer });
  const turn = { input: {}, config: { configurable: { thread_id: 'chat' } } };
  return () =>
    keel.run({ id: 'r' }, (run) => runThread(run, graph, turn, (next, config) => graph.invoke(next, config)));
}
