// Anything can be thrown, a revoked proxy or an object whose getters throw included. These never throw.

/** True for any object but null. */
export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** What `work` returns, or undefined if it throws. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The value at a path of properties. */
export function read(value: unknown, ...path: string[]): unknown {
  return attempt(() => path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], value));
}

/** The string at a path of properties, unless it is empty. */
export function readText(value: unknown, ...path: string[]): string | undefined {
  const found = read(value, ...path);
  return typeof found === 'string' && found !== '' ? found : undefined;
}

/** The first items of an array. Undefined for anything else. */
export function readItems(value: unknown, most: number): unknown[] | undefined {
  return attempt(() =>
    Array.isArray(value) ? Array.from({ length: Math.min(value.length, most) }, (_, at) => value[at]) : undefined,
  );
}
