import { checkValue, is } from '@evenkeel/core';
import type { RunnableConfig } from '@langchain/core/runnables';
import type { Command } from '@langchain/langgraph';
import type { Run } from 'evenkeel';
import { type Graph, Thread } from './thread.ts';
import { TurnRunner } from './turn-runner.ts';

/** A compiled graph, an `entrypoint`, or an agent from `createAgent`, with a checkpointer. */
type Threaded = Graph | { graph: Graph };

interface Turn<Input> {
  input: Input;
  /** Must hold `configurable.thread_id`. */
  config: RunnableConfig;
}

/**
 * Runs one turn of a checkpointed thread. An interrupt stops the run as `waiting`, and the answer becomes its resume
 * value. A resumed run goes on from LangGraph's checkpoint, so finished nodes and tasks do not run again.
 *
 * `invoke` is called with the turn's input, and with a `Command` each time the turn goes on. Pass both of its arguments to
 * the graph. If it streams, it must read to the end.
 *
 * @example
 * const state = await runThread(run, agent, { input, config }, (next, config) => agent.invoke(next, config));
 */
export async function runThread<const Input, Result>(
  run: Run,
  threaded: Threaded,
  { input, config }: Turn<Input>,
  invoke: (input: Input | Command<unknown, never, never>, config: RunnableConfig) => Promise<Result>,
): Promise<Result> {
  checkValue('runThread', 'config.configurable.thread_id', config?.configurable?.thread_id, is.text);
  const isAgent = 'graph' in threaded;
  const thread = new Thread(isAgent ? threaded.graph : threaded, config);
  return run.bind(() => new TurnRunner({ run, thread, isAgent, input, invoke }).run())();
}
