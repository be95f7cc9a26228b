import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createKeel, sqliteStore } from 'evenkeel';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folderWith, MAIN } from '../../test/support.ts';

test('--ui serves the console on runs that need a person, and finishes each once it is seen to', async () => {
  const out = folderWith();
  const args = ['--conditions=evenkeel-source', MAIN, '--scenario', 'healthy', '--ui', '--out', out];
  const demo = spawn(process.execPath, args, { env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: '1' } });
  onTestFinished(() => demo.kill('SIGKILL'));
  let output = '';
  for (const stream of [demo.stdout, demo.stderr])
    stream.on('data', (chunk) => {
      output += chunk;
    });
  await vi.waitFor(() => expect(output).toContain('Ctrl+C'), 120_000);
  expect((await fetch(/^Console +(\S+)/m.exec(output)[1])).status).toBe(200);

  const store = sqliteStore(`${out}/healthy-1/runs.db`);
  onTestFinished(() => store.close());
  const { runs } = createKeel({ store });
  const endings = async () => (await runs.list()).map(({ status, reason }) => reason ?? status).sort();
  expect(await endings()).toEqual(['budget', 'completed', 'fatal', 'in_doubt', 'waiting']);

  await runs.resolve('tell-the-harbour', 'send_notification', { done: true, value: { sent: true } });
  await runs.answer('publish-report', 'editor', true);
  await runs.topUp('small-budget', { calls: 100 });
  await runs.retry('revoked-key');
  await vi.waitFor(async () => expect(await endings()).toEqual(Array(5).fill('completed')), {
    timeout: 50_000,
    interval: 500,
  });

  demo.kill('SIGINT');
  expect(await once(demo, 'close')).toEqual([0, null]);
}, 180_000);
