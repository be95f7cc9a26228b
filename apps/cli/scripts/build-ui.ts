// Bundles each page in ui/ into dist/ui/, so that users need no bundler.
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { loadBundle } from '../src/page/bundle-from-source.ts';

const SUFFIX = '.page.tsx';
const out = new URL('../dist/ui/', import.meta.url);
await mkdir(out, { recursive: true });
for (const file of await readdir(new URL('../ui/', import.meta.url))) {
  if (!file.endsWith(SUFFIX)) continue;
  const name = basename(file, SUFFIX);
  const { script, style } = await loadBundle(name);
  await writeFile(new URL(`${name}.js`, out), script);
  await writeFile(new URL(`${name}.css`, out), style);
}
