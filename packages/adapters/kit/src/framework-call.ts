import { PermanentError } from '@evenkeel/core';
import {
  type CallContext,
  type CallSettings,
  carried,
  carryHere,
  carrying,
  type Guarded,
  RunStoppedError,
} from '@evenkeel/runtime';

const CONTEXT = {};
const HANDLER = {};

/** The `idempotencyKey`, `attempt` and `signal` of the guarded framework tool that the calling code is in. */
export function currentCall(): CallContext {
  const context = carried<CallContext>(CONTEXT);
  if (context) return context;
  throw new PermanentError('currentCall() was called outside a guarded tool.', { reason: 'bug' });
}

export const setCurrentCall = (context: CallContext): void => carryHere(CONTEXT, context);

/** Makes a guarded call with the framework's `handler` beside its input, since the input is its identity on a resume. */
export async function callWithHandler(
  guarded: Guarded,
  input: unknown,
  handler: unknown,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  try {
    return await guarded(input, carrying(HANDLER, handler, { signal }));
  } catch (thrown) {
    // A framework knows its own abort by the signal's reason.
    throw signal?.aborted && !(thrown instanceof RunStoppedError) ? signal.reason : thrown;
  }
}

/** What is control flow to the framework stays so, whatever the user adds. */
export const eitherPassesThrough =
  (needs: Pick<CallSettings, 'passThrough'>, options: Pick<CallSettings, 'passThrough'>) =>
  (thrown: unknown): boolean =>
    Boolean(needs.passThrough?.(thrown) || options.passThrough?.(thrown));

/** Inside the guarded function, the handler that its call came with. */
export const currentHandler = <Handler>(): Handler => carried<Handler>(HANDLER) as Handler;
