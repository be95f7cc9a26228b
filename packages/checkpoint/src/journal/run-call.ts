import { isStream, streamShape, tapStream } from '@evenkeel/core';
import { encodeThrown } from '../codec.ts';
import { type JournalCall, toStepError } from './call.ts';
import type { Entry, StepError } from './entry.ts';
import { decodeResult, encodeResult, replayedValue } from './saved-value.ts';

/** What a call gives the body. */
export interface CallResult<Meta = unknown> {
  value?: unknown;
  /** Plain JSON that is saved beside the value. */
  meta?: Meta;
  /** The call returned, but what it returned is a failure. */
  failure?: StepError;
  /** The call did not run, and must not on a resume either. */
  final?: boolean;
}

/** What to save of a call that goes wrong. */
export interface SavePolicy<Meta> {
  /** Whether to save what the work or its stream threw. What is not saved runs again on a resume. */
  savesFailure(thrown: unknown): boolean;
  /** True for an unsaved error that is the call's own, and not an interruption. The call inside that caused it runs again too. */
  isOwnFailure?(thrown: unknown): boolean;
  /** The result to save in place of one whose value cannot be stored. Without it, the call rejects. */
  onUnstorable?(error: unknown): CallResult<Meta>;
}

/** Gives back a call's saved result, or runs it and makes the result durable first. */
export async function runCall<Meta>(
  call: JournalCall,
  work: () => Promise<CallResult<Meta>>,
  policy: SavePolicy<Meta>,
): Promise<CallResult<Meta>> {
  if (call.replays) return replay(call, call.saved as Entry);
  const { session, key } = call;
  session.running.set(key, { call: call.spec, began: session.tick() });
  session.unclaimed.started(call.saved);
  session.bodies.started(key, call.enclosing);
  try {
    let result: CallResult<Meta>;
    try {
      result = await work();
    } catch (thrown) {
      if (call.replaces && policy.savesFailure(thrown)) return await keepReply(call, call.replaces);
      if (!call.write && policy.savesFailure(thrown)) {
        session.thrown.set(key, thrown);
        await finish(call, { state: 'threw', value: encodeThrown(thrown), failure: toStepError(thrown) });
      } else if (policy.isOwnFailure?.(thrown)) call.forgetInnerFailure(thrown);
      throw thrown;
    }
    if (isStream(result.value)) return { ...result, value: savedAtItsEnd(call, result, policy) };
    let value: string | undefined;
    try {
      value = encodeResult(call.spec, result.value, call.spec.codec);
    } catch (error) {
      if (!policy.onUnstorable) throw error;
      result = policy.onUnstorable(error);
    }
    await finish(call, { state: 'returned', value, meta: result.meta, failure: result.failure, final: result.final });
    return result;
  } finally {
    session.running.delete(key);
    session.unclaimed.ended();
    session.bodies.ended(key);
  }
}

/** The model could not be asked again, so its old reply is still the best there is. */
async function keepReply<Meta>(call: JournalCall, reply: Entry): Promise<CallResult<Meta>> {
  const kept = call.record(reply);
  await call.session.save(true);
  return replay(call, kept);
}

async function replay<Meta>(call: JournalCall, entry: Entry): Promise<CallResult<Meta>> {
  const { session, spec, key } = call;
  session.unclaimed.replayed(key);
  const handed = session.bodies.skip(key, spec.code);
  await session.order.turn(entry.ended);
  handed?.();
  call.handed(entry);
  const remember = (thrown: unknown): void => void session.thrown.set(key, thrown);
  if (entry.state === 'threw') {
    remember(decodeResult(entry, entry.value));
    throw session.thrown.get(key);
  }
  const { meta, failure, final } = entry;
  return { value: replayedValue(entry, spec.codec, remember), meta: meta as Meta, failure, final };
}

function finish(call: JournalCall, fields: Parameters<JournalCall['record']>[0]): Promise<void> {
  const { session } = call;
  const entry = call.record(fields);
  return session.save(true).then(() => {
    // Beside other calls, a result is handed back on a turn of its own, just as it will be on a replay.
    if (!session.order.busy && !hasOthersBeside(call)) return call.handed(entry);
    return session.order.turn(entry.ended).then(() => call.handed(entry));
  });
}

/** Whether any call is running but this one and those that enclose it. */
function hasOthersBeside({ session, key, enclosing }: JournalCall): boolean {
  for (const other of session.running.keys()) if (other !== key && !enclosing.includes(other)) return true;
  return false;
}

function savedAtItsEnd<Meta>(
  call: JournalCall,
  { value, meta, final }: CallResult<Meta>,
  policy: SavePolicy<Meta>,
): unknown {
  const stream = value as AsyncIterable<unknown>;
  const shape = streamShape(stream);
  const chunks: string[] = [];
  return tapStream(stream, {
    // Encoded as they pass, since SDKs and consumers change a chunk in place while they build the whole answer.
    onChunk: (chunk) => void chunks.push(encodeResult(call.spec, chunk, call.spec.codec)),
    async onEnd(end): Promise<void> {
      // A stream can outlive its run.
      if (call.session.broken) return;
      const failed = end.how === 'failed';
      if (failed && !call.write && (call.replaces || !policy.savesFailure(end.error))) return;
      if (failed) call.session.thrown.set(call.key, end.error);
      await finish(call, {
        state: 'returned',
        value: encodeResult(call.spec, chunks, undefined),
        meta,
        // A stream that was cut short is no reply to keep for good.
        final: end.how === 'done' ? final : undefined,
        failure: failed ? toStepError(end.error) : undefined,
        stream: { shape, end: end.how, thrown: failed ? encodeThrown(end.error) : undefined },
      });
    },
  });
}
