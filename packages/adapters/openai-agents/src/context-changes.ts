// A tool may change the run's context, which the SDK's `RunState` carries through a pause. A replayed tool does not run,
// so its changes are saved beside its result.
import { isDeepStrictEqual } from 'node:util';
import { attempt, isObject } from '@evenkeel/core';
import { runAround, SavedState } from 'evenkeel/adapter';

/** A stored format. */
interface Changes {
  version: 1;
  fields: Record<string, unknown>;
}

/** A copy of each field that holds only data. A client or a logger does not survive being copied. */
function dataIn(context: object): Map<string, unknown> {
  const copies = Object.entries(context).map(([field, value]) => ({
    field,
    value,
    copy: attempt(() => structuredClone(value)),
  }));
  return new Map(copies.flatMap(({ field, value, copy }) => (isDeepStrictEqual(copy, value) ? [[field, copy]] : [])));
}

/** Makes a call of `tool`, and saves or restores what it changes in the user's `context`. */
export async function keepingContext<Result>(
  tool: string,
  context: unknown,
  callId: string | undefined,
  call: () => Promise<Result>,
): Promise<Result> {
  if (!isObject(context) || !callId) return call();
  // For its error, which names the tool.
  runAround(tool);
  const saved = new SavedState<Changes>('context', callId);
  const earlier = saved.load();
  if (earlier) {
    const result = await call();
    Object.assign(context, earlier.fields);
    return result;
  }
  const before = dataIn(context);
  const result = await call();
  const changed = [...dataIn(context)].filter(([field, value]) => !isDeepStrictEqual(value, before.get(field)));
  const deleted = [...before.keys()].flatMap((field) => (field in context ? [] : [[field, undefined]]));
  const fields = Object.fromEntries([...changed, ...deleted]);
  // The call has happened, so it must not fail for a field that cannot be stored. A failed store stops the run by itself.
  if (changed.length + deleted.length > 0) await saved.save({ version: 1, fields }).catch(() => {});
  return result;
}
