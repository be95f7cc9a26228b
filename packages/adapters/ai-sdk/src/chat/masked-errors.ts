// A UI message stream that the app has made gives a stock text in place of each error. So the guards note them here.
import { currentBody, type RunningBody } from 'evenkeel/adapter';

/** Stands for the latest model call, where a tool call has its id. */
export const MODEL: unique symbol = Symbol('model');

type Source = string | typeof MODEL;

const byBody = new WeakMap<RunningBody, Map<Source, unknown>>();

/** Forgets the error of the last call from that source, and gives the function that notes this one's. */
export function errorNoter(source: Source): <Thrown>(error: Thrown) => Thrown {
  const body = currentBody() ?? {};
  byBody.get(body)?.delete(source);
  return (error) => {
    byBody.set(body, (byBody.get(body) ?? new Map<Source, unknown>()).set(source, error));
    return error;
  };
}

/** What that call failed with in the calling body, if it did. */
export const notedError = (source: Source): unknown => byBody.get(currentBody() ?? {})?.get(source);
