/** Gives an object an enumerable property whose value `compute` gives each time that it is read. */
export type AddComputed<Name extends string> = <Target extends object, Value>(
  target: Target,
  compute: () => Value,
) => Target & Record<Name, Value>;

/**
 * For objects that are made for each run or step. V8 puts a getter of an object's own among its long-lived objects, so
 * all that the getter can reach, such as a whole finished run, would stay until the next full collection. These objects
 * share one getter.
 */
export function computedProperty<Name extends string>(name: Name): AddComputed<Name> {
  const source = Symbol(name);
  const shared: PropertyDescriptor = {
    enumerable: true,
    configurable: true,
    get(this: Record<symbol, () => unknown>): unknown {
      return this[source]?.();
    },
    set(this: object, value: unknown): void {
      Object.defineProperty(this, name, { value, writable: true });
    },
  };
  return (target, compute) =>
    Object.defineProperty(Object.defineProperty(target, source, { value: compute }), name, shared) as never;
}
