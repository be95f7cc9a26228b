import { fork } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sqliteStore } from 'evenkeel';
import type { Driver, Mode } from './driver.ts';
import { countedTool, type Ending, Trial } from './trial.ts';

export interface CrashSite {
  baseUrl: string;
  /** Holds the store and the outbox. */
  folder: string;
  mode: Mode;
}

/** Attempts a task whose `send_email` appends to a file, and whose `search` calls `onSearch`. */
export async function attemptErrand(
  driver: Driver,
  { baseUrl, folder, mode }: CrashSite,
  onSearch: () => unknown,
): Promise<Ending> {
  const send = ({ query }: Record<string, unknown>): string => {
    appendFileSync(join(folder, 'outbox'), `${query}\n`);
    return `Sent to ${query}.`;
  };
  const tools = [countedTool('send_email', send, { effect: 'write' }), countedTool('search', onSearch)];
  const store = sqliteStore(join(folder, 'runs.db'));
  try {
    return await new Trial(driver, mode, store).attempt({ baseUrl, tools, folder });
  } finally {
    await store.close();
  }
}

/** Attempts the errand in a child process that is killed during its search, and then again in this one. */
export async function crashAndResume(
  driver: Driver,
  mode: Mode,
  baseUrl: string,
): Promise<Ending & { emails: string[] }> {
  const site: CrashSite = { baseUrl, mode, folder: mkdtempSync(join(tmpdir(), 'evenkeel-scenario-')) };
  try {
    const child = fork(new URL('crash-child.ts', import.meta.url), [driver.url, JSON.stringify(site)], {
      execArgv: ['--conditions=evenkeel-source'],
    });
    const [code, signal] = await once(child, 'exit');
    if (signal !== 'SIGKILL') throw new Error(`The child was to be killed, but it exited with ${code}.`);
    const ending = await attemptErrand(driver, site, () => 'Found it.');
    return { ...ending, emails: readFileSync(join(site.folder, 'outbox'), 'utf8').trim().split('\n') };
  } finally {
    rmSync(site.folder, { recursive: true });
  }
}
