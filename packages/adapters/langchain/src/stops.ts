// How a run's stop reaches a graph. As a rule it becomes a message, which leaves the thread fit for another turn.
import { ensureConfig, type RunnableConfig } from '@langchain/core/runnables';
import { GraphInterrupt } from '@langchain/langgraph';
import { RunStoppedError } from 'evenkeel';

/** Resolves to whether a stop may become a message at the place where the calling code is. */
type MayAnswer = () => Promise<boolean>;

// LangChain hands `configurable` down to subgraphs, and keeps a key with this prefix out of traces.
const MAY_ANSWER = '__evenkeel_may_answer';

/** Leaves a task unfinished. Unlike an error it is not retried or made a message, and the tasks beside it may finish. */
class Halt extends GraphInterrupt {
  readonly stop: RunStoppedError;

  constructor(stop: RunStoppedError) {
    super([]);
    this.stop = stop;
  }
}

export function withStopRule(config: RunnableConfig, mayAnswer: MayAnswer): RunnableConfig {
  return { ...config, configurable: { ...config.configurable, [MAY_ANSWER]: mayAnswer } };
}

/** Resolves to the stop that `thrown` is, if a message may stand for it here. Otherwise it rejects. */
export async function stopToAnswer(thrown: unknown): Promise<RunStoppedError> {
  const stop = thrown instanceof Halt ? thrown.stop : thrown;
  if (!(stop instanceof RunStoppedError)) throw thrown;
  const mayAnswer: MayAnswer | undefined = ensureConfig().configurable?.[MAY_ANSWER];
  if (mayAnswer && !(await mayAnswer())) throw new Halt(stop);
  return stop;
}
