import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'rolldown';
import type { Bundle } from './bundle.ts';

const UI_FOLDER = fileURLToPath(new URL('../../ui/', import.meta.url));
const PREACT_LICENSE = new URL('LICENSE', import.meta.resolve('preact/package.json'));
const isStyle = (id: string): boolean => id.endsWith('.css');

/** Keeps each imported stylesheet in the graph, so that the order of imports gives the order of rules. */
const emptyStyles: Plugin = {
  name: 'empty-styles',
  load: (id) => (isStyle(id) ? { code: '', moduleType: 'js', moduleSideEffects: 'no-treeshake' } : undefined),
};

/** Bundles `ui/NAME.page.tsx`. The workspace does so on demand, and the build does so once for the published package. */
export async function loadBundle(name: string): Promise<Bundle> {
  const { output } = await build({
    cwd: UI_FOLDER,
    input: `${name}.page.tsx`,
    platform: 'browser',
    plugins: [emptyStyles],
    // The package says that it has no side effects, which is true only of its code for Node.
    treeshake: { moduleSideEffects: true },
    output: { minify: true, postBanner: `/*! This includes Preact.\n${await readFile(PREACT_LICENSE, 'utf8')}*/` },
    write: false,
  });
  const [{ code, moduleIds }] = output;
  const styles = await Promise.all(moduleIds.filter(isStyle).map((path) => readFile(path, 'utf8')));
  // A browser reads CRLF as LF before it checks a hash, and a checkout on Windows may have either.
  return { script: code, style: styles.join('\n').replaceAll('\r\n', '\n') };
}
