import { computedProperty } from '@evenkeel/core';
import type { Entry, StepError } from './entry.ts';
import { listedValue } from './saved-value.ts';

/** One piece of finished work: a step, a sub-agent, an answer, or a tool or model call. */
export interface Step {
  name: string;
  status: 'completed' | 'failed';
  /** A stream is listed as its chunks. */
  value?: unknown;
  error?: StepError;
}

export const isFinishedWork = ({ state, kind }: Entry): boolean => state !== 'started' && kind !== 'check';

export function toStep(entry: Entry): Step {
  const { name, failure } = entry;
  return failure
    ? { name, status: 'failed', error: failure }
    : { name, status: 'completed', value: listedValue(entry) };
}

const addSteps = computedProperty('steps');

/** So that a log shows the steps, and not "[Getter/Setter]". */
function asPlainObject(this: object): object {
  return { ...this };
}

/** Adds `steps` to a result. They are decoded when they are first read, which most callers never do. */
export function withSteps<Result extends object>(result: Result, entries: Iterable<Entry>): Result & { steps: Step[] } {
  const undecoded = [...entries];
  let steps: Step[] | undefined;
  Object.defineProperty(result, Symbol.for('nodejs.util.inspect.custom'), { value: asPlainObject });
  return addSteps(result, () => {
    steps ??= listSteps(undecoded);
    undecoded.length = 0;
    return steps;
  });
}

/** The finished work among `entries`, or that part of it which the call with the key `inside` encloses. */
export function listSteps(entries: Iterable<Entry>, inside?: string): Step[] {
  return [...entries].filter((entry) => isFinishedWork(entry) && (!inside || entry.path.includes(inside))).map(toStep);
}
