// Runs the tests with other versions of the peers, and with frameworks and runtimes that the workspace does not install.
// `pnpm check:peers` runs every set, and `pnpm check:peers ai-5 mastra` those that are named.
import { spawnSync } from 'node:child_process';
import { typeErrors } from './peers/check-types.ts';
import { copyWorkspace, install, installedIn } from './peers/prepare.ts';
import { type PeerSet, SETS } from './peers/sets.ts';

function passes(set: PeerSet): boolean {
  const folder = install(set);
  const versions = Object.entries(installedIn(folder)).map((entry) => entry.join(' '));
  console.log(`\n${set.name}: ${versions.join(', ')}`);
  copyWorkspace(folder, set.folders);
  const errors = set.types ? typeErrors(folder, set.folders[0] as string, set.types) : [];
  for (const error of errors) console.error(error);
  const runs = set.tests.map((args) =>
    spawnSync('vitest', ['run', '--config=vitest.peers.config.ts', ...args], { cwd: folder, stdio: 'inherit' }),
  );
  return errors.length === 0 && runs.every(({ status }) => status === 0);
}

function named(wanted: string): PeerSet {
  const set = SETS.find(({ name }) => name === wanted);
  if (set) return set;
  console.error(`There is no set named ${wanted}. The sets are ${SETS.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

const names = process.argv.slice(2);
const chosen = names.length > 0 ? names.map(named) : SETS;
const failed = chosen.filter((set) => !passes(set)).map(({ name }) => name);
console.log(
  failed.length > 0 ? `Failed: ${failed.join(', ')}.` : `Passed: ${chosen.map(({ name }) => name).join(', ')}.`,
);
process.exitCode = failed.length > 0 ? 1 : 0;
