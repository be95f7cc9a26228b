// The price catalogue is a megabyte of code, so the first call that needs a list price loads it.
import { fileURLToPath } from 'node:url';
import { attempt } from '@evenkeel/core';

type Catalogue = Pick<typeof import('@pydantic/genai-prices'), 'calcPrice'>;

let loaded: Catalogue | undefined;
let hasLooked = false;
let importing: Promise<void> | undefined;

/**
 * Where the package is installed, this loads it in the same tick, so that no call has to wait: a test's fake timers would
 * run on without it. In a bundle it is undefined until `loadCatalogue` has resolved.
 */
export function catalogue(): Catalogue | undefined {
  if (hasLooked) return loaded;
  hasLooked = true;
  loaded = attempt(() => {
    // A bundler does not follow this. It names the ES module, which is the copy that an app's own import gets.
    const file = fileURLToPath(import.meta.resolve('@pydantic/genai-prices'));
    return process.getBuiltinModule('node:module').createRequire(file)(file);
  });
  return loaded;
}

/** Undefined when there is nothing to wait for. A bundle that leaves the catalogue out, or empties it, has no list prices. */
export function loadCatalogue(): Promise<void> | undefined {
  if (catalogue()) return undefined;
  importing ??= import('@pydantic/genai-prices').then(
    ({ calcPrice }) => {
      loaded = typeof calcPrice === 'function' ? { calcPrice } : undefined;
    },
    () => {},
  );
  return importing;
}
