import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT: string = dirname(import.meta.dirname);

export interface Package {
  name: string;
  description: string;
  folder: string;
  /** The name under which each entry point is imported, its source and its declaration file. */
  entries: { specifier: string; source: string; types: string }[];
}

export function publishedPackages(): Package[] {
  const manifests = globSync(['packages/*/package.json', 'packages/adapters/*/package.json', 'apps/*/package.json'], {
    cwd: ROOT,
  });
  return manifests.sort().flatMap((file) => {
    const folder = join(ROOT, dirname(file));
    const manifest = JSON.parse(readFileSync(join(ROOT, file), 'utf8'));
    if (manifest.private) return [];
    const entries = Object.entries<Record<string, string>>(manifest.exports).flatMap(
      ([subpath, { types, 'evenkeel-source': source }]) =>
        types && source
          ? { specifier: manifest.name + subpath.slice(1), source: join(folder, source), types: join(folder, types) }
          : [],
    );
    return { name: manifest.name, description: manifest.description, folder, entries };
  });
}

/** Runs a program to its end and gives back what it printed. If it fails, that is in the error. */
export function run(program: string, args: string[], cwd: string = ROOT): string {
  try {
    return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] });
  } catch (error) {
    const { stdout = '', message } = error as Error & { stdout?: string };
    throw new Error(`${message}\n${stdout}`);
  }
}
