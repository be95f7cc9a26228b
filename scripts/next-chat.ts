// Installs this checkout's packages into examples/next-chat, as a user would get them, and runs that app's npm scripts.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { packAll } from './pack.ts';
import { ROOT, run } from './workspace.ts';

const APP = join(ROOT, 'examples/next-chat');
Object.assign(process.env, { TURBO_TELEMETRY_DISABLED: '1', NEXT_TELEMETRY_DISABLED: '1' });

console.log('Building evenkeel, and installing it with Next.js into examples/next-chat.');
run('turbo', ['run', 'build', '--filter=@evenkeel/ai-sdk...']);
const tarballs = packAll(join(APP, 'tarballs'), ['@evenkeel/ai-sdk']);
run('npm', ['install', '--no-save', '--no-audit', '--no-fund', ...tarballs.values()], APP);
for (const script of process.argv.slice(2)) {
  const { status } = spawnSync('npm', ['run', script], { cwd: APP, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
