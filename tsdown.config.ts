import { globSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { defineConfig } from 'tsdown';

// npm cannot install one package of a workspace from git, so the root's `prepare` bundles the umbrella with its layers.
// npm does not link the workspace either, so each layer's entry points are mapped to its source.
const alias: Record<string, string> = {};
for (const file of globSync(['packages/*/package.json', 'packages/adapters/kit/package.json'])) {
  const { name, exports } = JSON.parse(readFileSync(file, 'utf8'));
  // Subpaths first, as an alias also matches what begins with it.
  for (const subpath of Object.keys(exports).reverse()) {
    const source = exports[subpath]['evenkeel-source'];
    if (source) alias[name + subpath.slice(1)] = resolve(dirname(file), source);
  }
}

export default defineConfig({
  entry: {
    index: alias.evenkeel,
    testing: alias['evenkeel/testing'],
    adapter: alias['evenkeel/adapter'],
    internal: alias['evenkeel/internal'],
  },
  alias,
  tsconfig: 'tsconfig.bundle.json',
  dts: true,
  fixedExtension: false,
});
