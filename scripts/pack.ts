// Packs every published package into tarballs/, for installing without a registry.
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { publishedPackages, ROOT, run } from './workspace.ts';

/** Gives the tarball of each package by its name, or of the core and those in `only`. They must have been built. */
export function packAll(folder: string, only?: string[]): Map<string, string> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(join(folder, 'core'), { recursive: true });
  const tarballs = new Map<string, string>();
  for (const { name, folder: source } of publishedPackages()) {
    // The umbrella and its layers are kept apart, so that one glob installs them without any adapter's framework.
    const group = dirname(source) === join(ROOT, 'packages') || name === '@evenkeel/adapter-kit' ? 'core' : '';
    if (only && !group && !only.includes(name)) continue;
    const tarball = join(folder, group, `${name.replace('@', '').replace('/', '-')}.tgz`);
    run('pnpm', ['pack', '--out', tarball], source);
    tarballs.set(name, tarball);
  }
  return tarballs;
}

if (import.meta.main) console.log([...packAll(join(ROOT, 'tarballs')).values()].join('\n'));
