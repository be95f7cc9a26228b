import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { ROOT, run } from '../workspace.ts';
import { type PeerSet, specsOf } from './sets.ts';

const DAY_MS = 86_400_000;
const SOURCES = ['packages', 'apps'];

/** The tests that need a package from outside the workspace are named `.peer.ts`, so that `pnpm test` passes them by. */
const CONFIG = `import { mergeConfig } from 'vitest/config';
import usual from './vitest.config.ts';

export default mergeConfig(usual, { test: { include: ['packages/**/*.peer.ts'], isolate: false, reporters: ['dot'] } });
`;

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

/** Installs a set into its own ignored folder, unless it is there already. Gives the folder. */
export function install({ name, lowest = {}, install }: Pick<PeerSet, 'name' | 'lowest' | 'install'>): string {
  const folder = join(ROOT, '.peers', name);
  const specs = [...specsOf(lowest), ...install];
  const receipt = join(folder, 'installed');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === specs.join()) return folder;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  const published = Object.entries(lowest).map(([peer, version]) => {
    const time = [JSON.parse(run('npm', ['view', peer, 'time', '--json'], folder))].flat()[0][version];
    if (!time) throw new Error(`The range of ${peer} starts at ${version}, which was never published.`);
    return Date.parse(time);
  });
  const before = published.length > 0 ? [`--before=${new Date(Math.max(...published) + DAY_MS).toISOString()}`] : [];
  run('npm', ['install', '--no-audit', '--no-fund', '--ignore-scripts', '--save-exact', ...before, ...specs], folder);
  writeFileSync(receipt, specs.join());
  return folder;
}

/** The versions that `install` chose. */
export const installedIn = (folder: string): Record<string, string> => readJson(folder, 'package.json').dependencies;

/** Copies the workspace's source into `folder`. Each package keeps its usual dependencies, but `users` get the set's. */
export function copyWorkspace(folder: string, users: string[]): void {
  for (const name of SOURCES) rmSync(join(folder, name), { recursive: true, force: true });
  const listed = run('git', [
    'ls-files',
    '--cached',
    '--others',
    '--exclude-standard',
    ...SOURCES,
    '*.config.ts',
    'tsconfig*',
  ]);
  const files = listed.split('\n').filter((file) => file && existsSync(join(ROOT, file)));
  for (const file of files) cpSync(join(ROOT, file), join(folder, file));

  writeFileSync(join(folder, 'vitest.peers.config.ts'), CONFIG);

  const replaced = installedIn(folder);
  for (const place of files.filter((file) => file.endsWith('/package.json')).map(dirname)) {
    const { dependencies, devDependencies } = readJson(ROOT, place, 'package.json');
    for (const [name, range] of Object.entries<string>({ ...dependencies, ...devDependencies })) {
      const usual = join(ROOT, place, 'node_modules', name);
      if (!existsSync(usual) || (name in replaced && users.includes(place))) continue;
      const real = realpathSync(usual);
      const link = join(folder, place, 'node_modules', name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(range.startsWith('workspace:') ? join(folder, relative(ROOT, real)) : real, link);
    }
  }
}
