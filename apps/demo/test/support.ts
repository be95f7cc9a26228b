import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const MAIN = join(import.meta.dirname, '../src/main.ts');

export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'evenkeel-demo-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs the demo as a package script would be, for a user who stands in `home`. */
export function demo(args, { home = folderWith(), env = {} } = {}) {
  const options = { env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: '1', INIT_CWD: home, ...env } };
  const out = join(home, '.evenkeel/demo');
  const read = (path) => readFileSync(join(out, path), 'utf8');
  return new Promise((resolve) => {
    execFile(process.execPath, ['--conditions=evenkeel-source', MAIN, ...args], options, (error, stdout, stderr) => {
      const row = (label) => new RegExp(`^  ${label} +(.+)$`, 'm').exec(stdout)[1].split(/ {2,}/);
      resolve({ code: error?.code ?? 0, stdout, stderr, read, row, out });
    });
  });
}
