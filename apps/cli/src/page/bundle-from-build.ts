import { readFile } from 'node:fs/promises';
import type { Bundle } from './bundle.ts';

/** What scripts/build-ui.ts made of `ui/NAME.page.tsx`. */
export async function loadBundle(name: string): Promise<Bundle> {
  const read = (extension: string): Promise<string> =>
    readFile(new URL(`../ui/${name}.${extension}`, import.meta.url), 'utf8');
  return { script: await read('js'), style: await read('css') };
}
