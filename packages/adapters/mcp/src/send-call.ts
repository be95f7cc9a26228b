import { onAbort } from '@evenkeel/core';
import { type CallContext, classify } from 'evenkeel';
import type { CallResult, ToolCall } from './client.ts';
import { expiredSession, fromSdkError, InputRequired } from './failures.ts';
import type { Settings } from './options.ts';
import type { Session } from './session.ts';

/** Where a server finds the idempotency key, in the `_meta` of each call. */
export const IDEMPOTENCY_META_KEY = 'evenkeel/idempotency-key';

/** The SDK's timer cannot be turned off, and a longer one than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** How long the reply to a timed-out write is still listened for. */
const LATE_REPLY_MS = 600_000;

/** Makes one attempt, under the keel's timeout in place of the SDK's. */
export async function sendCall(
  { params, options, send }: ToolCall,
  { signal, idempotencyKey }: CallContext,
  effect: Settings['effect'],
  session: Session,
): Promise<CallResult> {
  signal.throwIfAborted();
  const request = new AbortController();
  const cancel = (): void => request.abort(signal.reason);
  let lateReply: NodeJS.Timeout | undefined;
  // A server may finish a cancelled call, but never answers it. So a write that is only slow is left open: its reply
  // settles the doubt, and until then `reconcile` is not asked about a write that may still land.
  const stopWatching = onAbort(signal, () => {
    if (effect !== 'write' || classify(signal.reason).reason !== 'timeout') cancel();
    else lateReply = setTimeout(cancel, LATE_REPLY_MS).unref();
  });

  const attempt = (): Promise<CallResult> =>
    send(
      { ...params, _meta: { [IDEMPOTENCY_META_KEY]: idempotencyKey, ...params._meta } },
      { ...options, signal: request.signal, timeout: LONGEST_TIMER_MS, maxTotalTimeout: undefined },
    );

  try {
    const result = await session.send(attempt, signal).catch((thrown) => {
      if (session.isExpiry(thrown)) throw expiredSession(thrown, session.canRenew);
      return fromSdkError(thrown);
    });
    if (result.resultType === 'input_required') throw new InputRequired(result);
    return result;
  } finally {
    stopWatching();
    clearTimeout(lateReply);
  }
}
