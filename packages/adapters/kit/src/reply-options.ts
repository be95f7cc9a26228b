// The options of `keel.model` that read a reply, for a framework whose model may answer in several forms.
import { isStream, type Options } from '@evenkeel/core';
import { checkResult } from '@evenkeel/errors/internal';

export interface ReplyNeeds {
  /** The model's own reply, from what the framework has made of it. Undefined if that holds none. Default: as it is. */
  replyOf?(result: unknown): unknown;
  /**
   * The reply that a stream's chunks so far add up to, or undefined until the last has come. Without it, `failIf` and
   * `output` do not see a stream.
   */
  assemble?(chunks: never[]): unknown;
}

type Reader = (reply: unknown) => unknown;

/** A function that is given the model's own reply. Anything else is left for `keel.model` to refuse. */
export function readingReply<Given>(read: Given, { replyOf }: ReplyNeeds): Given | Reader {
  if (typeof read !== 'function' || !replyOf) return read;
  return (result) => {
    const reply = replyOf(result);
    return reply === undefined ? undefined : read(reply);
  };
}

/**
 * The `failIf` that does the work of a route's `failIf` and `output`. The framework needs its reply as it was, so the schema
 * only checks it.
 */
export function replyCheck({ failIf, output }: Options, needs: ReplyNeeds): Reader | undefined {
  if (!failIf && !output) return undefined;
  const check = readingReply(async (reply: unknown) => {
    const failure = await failIf?.(reply);
    if (!failure) await checkResult(reply, { output });
    return failure;
  }, needs);
  return (result) => !isStream(result) && check(result);
}

/** A stream that fails at its end if the reply that it adds up to fails the route's `failIf` or `output`. */
export function checkedAtItsEnd(
  result: unknown,
  { failIf, output, rules }: Options,
  { assemble }: ReplyNeeds,
): unknown {
  if (!isStream(result) || !assemble || (!failIf && !output)) return result;
  return (async function* (): AsyncGenerator<unknown> {
    const chunks: unknown[] = [];
    for await (const chunk of result) {
      chunks.push(chunk);
      const reply = assemble(chunks as never[]);
      // Once its last chunk has passed, a reply counts as whole whatever follows.
      if (reply !== undefined) await checkResult(reply, { failIf, output, rules });
      yield chunk;
    }
  })();
}
