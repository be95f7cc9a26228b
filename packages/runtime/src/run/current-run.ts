import { Frame, findCarried, type Swallowed } from './frame.ts';
import { handleFor } from './handle.ts';
import type { RunHandle } from './types.ts';

/** The run that the calling code is in. `tool` is named in the error if there is none. */
export function runAround(tool: string): RunHandle {
  return handleFor(Frame.require(`tool ${JSON.stringify(tool)}`));
}

/** Gives the current run the `thread` that its framework knows it by, unless it has one. */
export function joinThread(thread: string): void {
  Frame.require('framework').session.joinThread(thread);
}

/** The body of a run, a step, a sub-agent or a guarded function, for as long as it runs. */
export interface RunningBody {
  /** Set it to a failure that a framework keeps from the body. The body ends with it, in place of a result or a stand-in. */
  swallowed?: Swallowed;
}

/** The body that the calling code is in, if any: the same object each time. */
export const currentBody = (): RunningBody | undefined => Frame.current();

export type RunCanceller = (cause: unknown) => void;

const cancellers = new WeakMap<Frame, RunCanceller>();

/**
 * The function that stops this run as `cancelled`: the same one each time. There is none inside a call or a sub-agent,
 * where an abort may be only that call's timeout.
 */
export function runCanceller(): RunCanceller | undefined {
  const frame = Frame.current();
  if (!frame || frame.parent) return undefined;
  if (!cancellers.has(frame)) cancellers.set(frame, (cause) => frame.agent.follow(AbortSignal.abort(cause)));
  return cancellers.get(frame);
}

/** The nearest value that an enclosing call carries under that key. */
export function carried<Value>(key: object): Value | undefined {
  return findCarried(Frame.current()?.carried, key);
}

/** From a guarded function, hands `value` to the code that it runs. */
export function carryHere(key: object, value: unknown): void {
  const frame = Frame.require('guarded function');
  frame.carried = { key, value, outer: frame.carried };
}
