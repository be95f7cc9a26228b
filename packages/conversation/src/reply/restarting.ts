import { checkOptions, checkValue, is, isAgentError, type Stream } from '@evenkeel/core';

export interface RestartingOptions {
  /** Called before a restart. Clear what you have shown of the reply, because its chunks come again from the start. */
  onRestart(): unknown;
  /** The most times to restart the reply. Default: 2. */
  maxRestarts?: number;
}

const CHECKS = { onRestart: is.required(is.fn), maxRestarts: is.integer(0) };

/**
 * Reads a model's live stream, and asks again if it fails after it has shown something.
 *
 * @example
 * for await (const chunk of restarting(() => chat(request), { onRestart: () => screen.clear() })) screen.add(chunk);
 */
export function restarting<Chunk>(
  ask: () => Stream<Chunk> | PromiseLike<Stream<Chunk>>,
  options: RestartingOptions,
): AsyncGenerator<Chunk> {
  checkValue('restarting', 'ask', ask, is.fn);
  checkOptions('restarting', options, CHECKS);
  const { onRestart, maxRestarts = 2 } = options;
  return (async function* () {
    for (let restarts = 0; ; restarts++) {
      const stream = await ask();
      try {
        return yield* stream;
      } catch (error) {
        if (!isAgentError(error) || !error.retryable || restarts >= maxRestarts) throw error;
      }
      await onRestart();
    }
  })();
}
