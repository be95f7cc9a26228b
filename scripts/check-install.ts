// Checks the packages as users get them: linted tarballs, installed in empty projects, on each supported Node.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packAll } from './pack.ts';
import { publishedPackages, ROOT, run } from './workspace.ts';

const OLDEST_NODE = '22.13.0';
const top = mkdtempSync(join(tmpdir(), 'evenkeel-install-'));
const tool = (name: string): string => join(import.meta.dirname, 'node_modules/.bin', name);

function project(name: string, ...install: string[]): string {
  const folder = join(top, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--no-audit', '--no-fund', ...install], folder);
  return folder;
}

const nodes = [process.execPath, join(project('node', `node@${OLDEST_NODE}`), 'node_modules/node/bin/node')];

/** Compiles a program against the project's declarations, and runs it on each Node. */
function runProgram(folder: string, name: string): void {
  copyFileSync(join(import.meta.dirname, 'consumer', `${name}.ts`), join(folder, `${name}.ts`));
  const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
  run('tsc', ['--strict', '--module', 'nodenext', '--target', 'es2023', ...types, `${name}.ts`], folder);
  for (const node of nodes) run(node, [`${name}.js`], folder);
}

async function startGate(node: string, folder: string): Promise<void> {
  const env = { EVENKEEL_ADMIN_TOKEN: 'a'.repeat(32), OPENAI_API_KEY: 'unused' };
  const args = [
    'node_modules/.bin/evenkeel-gate',
    '--port',
    '0',
    '--db',
    'gate.db',
    '--openai-url',
    'http://127.0.0.1:1',
  ];
  const gate = spawn(node, ['--no-warnings', ...args], { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(gate, 'exit');
  try {
    const [printed] = await Promise.race([once(gate.stdout, 'data'), exited]);
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(printed)) ?? assert.fail('The gate did not start.');
    assert.equal((await fetch(`${url}/healthz`)).status, 200);
  } finally {
    gate.kill();
    await exited;
  }
}

const tarballs = packAll(join(top, 'tarballs'));
for (const [name, tarball] of tarballs) {
  run(tool('publint'), ['--strict', tarball]);
  run(tool('attw'), ['--profile', 'esm-only', tarball]);
  const files = run('tar', ['-tzf', tarball]);
  assert.doesNotMatch(files, /\.test\.|\/test\//, `${name} ships tests`);
  for (const needed of ['README.md', 'LICENSE'])
    assert.ok(files.includes(`package/${needed}`), `${name} has no ${needed}`);
}
console.log(`${tarballs.size} tarballs pass publint and attw.`);

// As the README has it: the core and the programs, with no adapter.
const usual = project('usual', ...[...tarballs.values()].filter((path) => /[/]core[/]|-(cli|gate)[.]tgz$/.test(path)));
runProgram(usual, 'agent');
const everything = project('everything', ...tarballs.values());
runProgram(everything, 'types');
const specifiers = JSON.stringify(
  publishedPackages().flatMap(({ entries }) => entries.map(({ specifier }) => specifier)),
);
for (const node of nodes) {
  run(node, ['--input-type=module', '-e', `for (const name of ${specifiers}) await import(name)`], everything);
  run(node, ['--input-type=commonjs', '-e', `for (const name of ${specifiers}) require(name)`], everything);
  const listed = run(node, ['node_modules/.bin/evenkeel', 'runs', 'list', '--db', 'runs.db', '--json'], usual);
  assert.match(listed, /completed/);
  run(node, ['node_modules/.bin/evenkeel', 'report', '--run', JSON.parse(listed).runs[0].id, '--db', 'runs.db'], usual);
  assert.match(readFileSync(join(usual, 'evenkeel-report.html'), 'utf8'), /<style>.+\.run-page.+Preact/s);
  await startGate(node, usual);
}
console.log('From tarballs: an agent, the CLI and the gate run, and each entry point loads by import and require.');

runProgram(
  project('one-layer', ...['core', 'errors', 'retry'].map((layer) => tarballs.get(`@evenkeel/${layer}`) as string)),
  'one-layer',
);
console.log('One layer runs alone.');

runProgram(project('git', `evenkeel@git+${pathToFileURL(ROOT)}`), 'agent');
console.log('From git (the last commit): an agent runs.');

rmSync(top, { recursive: true });
