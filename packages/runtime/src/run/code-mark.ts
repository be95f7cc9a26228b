import { type CodeMark, digest } from '../journal.ts';
import type { Frame } from './frame.ts';

/** The caller, and its caller, since steps are often made by a small helper. */
const CALLERS = 2;
const POSITION = /:\d+:\d+(?=\)?$)/gm;

type AnyFunction = (...args: never[]) => unknown;
type CallSite = { stack?: unknown };

/** Notes in `site` where `method` was called from. The stack is turned into text only if it is asked for. */
export function noteCallSite(site: CallSite, method: AnyFunction): CallSite {
  const { stackTraceLimit } = Error;
  // With frozen intrinsics it cannot be set.
  Reflect.set(Error, 'stackTraceLimit', CALLERS);
  Error.captureStackTrace(site, method);
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  return site;
}

/**
 * Lets a resume see that a step, sub-agent or tool which it skips is no longer the code that ran. That never makes it run
 * again: it only makes an equal write elsewhere suspect.
 */
export function codeMark(body: AnyFunction, outer: Frame, site: CallSite = {}): () => CodeMark {
  return () => {
    let place = String(site.stack).match(POSITION)?.join() ?? '';
    for (let frame: Frame | undefined = outer; frame; frame = frame.parent) place += frame.body ?? '';
    return { own: digest(String(body)), place: digest(place) };
  };
}
