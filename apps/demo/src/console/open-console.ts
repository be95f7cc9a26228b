import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startConsole } from '@evenkeel/cli';
import { traceFile } from '@evenkeel/observe';
import { createKeel, sqliteStore } from 'evenkeel';
import { createTools } from '../agent/tools.ts';
import { onStage, type Setup } from '../scenarios/stage.ts';
import { heading, paragraph, pathField } from '../view/terminal.ts';
import { STUCK_RUNS, stuckFaults } from './stuck-runs.ts';

const POLL_MS = 1_000;

/** Adds runs that need a person to the scenario's store, serves the console, and resumes them until Ctrl+C. */
export function openConsole(setup: Setup): Promise<void> {
  // These runs only show the console, so they never spend on the user's model.
  const simulated = { ...setup, model: 'simulated', provider: undefined };
  return onStage(simulated, { faults: stuckFaults() }, async ({ job, toolSettings }) => {
    const storePath = join(setup.folder, 'runs.db');
    const store = sqliteStore(storePath);
    const tracePath = join(setup.folder, 'trace.jsonl');
    const trace = traceFile(tracePath);

    async function start(id: string, isFirst: boolean): Promise<string | undefined> {
      const folder = join(setup.folder, id);
      await mkdir(folder, { recursive: true });
      // A keel of its own, so that one run's revoked key opens no breaker for the others.
      const keel = createKeel({ store, onEvent: trace });
      const tools = createTools({ ...toolSettings, folder });
      const result = await STUCK_RUNS[id]?.start({ id, keel, job: { ...job, folder }, tools, isFirst });
      return result?.status === 'stopped' ? `stopped as "${result.reason}"` : result?.status;
    }

    heading('Runs that need a person');
    for (const [id, { needs }] of Object.entries(STUCK_RUNS)) paragraph(`${id} ${await start(id, true)}. ${needs}`);
    const { url, close } = await startConsole({
      store,
      traces: [tracePath],
      name: 'demo',
      storeFlags: ['--db', storePath],
    });
    const stopping = new AbortController();
    process.once('SIGINT', () => stopping.abort());
    console.log();
    pathField('Console', url);
    paragraph('A worker here resumes each run that you see to. Press Ctrl+C to stop.', 'dim');

    const { runs } = createKeel({ store });
    const ids = Object.keys(STUCK_RUNS);
    while (await sleep(POLL_MS, true, { signal: stopping.signal }).catch(() => false))
      await runs.recover(async ({ id }) => paragraph(`${id} ${await start(id, false)}.`), { ids });
    await close();
    trace.close();
    await store.close();
  });
}
