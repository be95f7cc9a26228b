import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { CliError } from '../cli-error.ts';
import { addStoreOptions, DEFAULTS, type StoreFlags, schemeOf, withRuns } from '../runs/open-store.ts';
import { byOption } from '../runs/operator.ts';
import { storeWords } from '../runs/store-words.ts';
import { type JsonFlag, respond } from '../terminal/output.ts';
import { paint, safe } from '../terminal/text.ts';

type Flags = JsonFlag & StoreFlags & { trace?: string[]; port: number; readOnly?: true; by?: string };

const DEFAULT_PORT = 4747;
const HELP = `
It listens on 127.0.0.1 only, and needs the token in the address that it prints.
From another machine, forward the port: ssh -L ${DEFAULT_PORT}:127.0.0.1:${DEFAULT_PORT} HOST

Examples:
  evenkeel ui
  evenkeel ui --db postgres://app@db.internal/agents --trace /var/log/agents --read-only`;

function portNumber(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(text);
}

function nameOf({ db, schema }: StoreFlags): string {
  if (!schemeOf(db)) return db;
  // The rest of a URL may hold a password.
  const url = URL.parse(db);
  return `${url ? url.host + url.pathname : 'PostgreSQL'} · ${schema}`;
}

async function ui(flags: Flags): Promise<void> {
  const { db, port, readOnly = false, by } = flags;
  const missing = flags.trace?.find((path) => !existsSync(path));
  if (missing !== undefined) throw new CliError('not_found', `There is no trace file or folder at ${missing}.`);
  const traces = flags.trace ?? [join(dirname(schemeOf(db) ? DEFAULTS.db : db), 'trace.jsonl')];
  // The other commands start quicker without a web server.
  const { startConsole } = await import('./start-console.ts');

  await withRuns(flags, async (_runs, store) => {
    const name = nameOf(flags);
    const { url, token, close } = await startConsole({
      store,
      traces,
      port,
      readOnly,
      name,
      by,
      storeFlags: storeWords(flags),
    });
    const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    const lead = `The ${readOnly ? 'read-only ' : ''}console for ${safe(name)} is at`;
    await respond(
      flags,
      { url, token, readOnly },
      () => `${lead}\n\n  ${paint('cyan', url)}\n\nPress Ctrl-C to stop it.`,
    );
    await stopped;
    await close();
  });
}

export function addUiCommand(program: Command): void {
  addStoreOptions(program.command('ui').description('serve a console for the runs in a database'))
    .option('--trace <path...>', 'trace files, or folders of them (default: trace.jsonl beside the database)')
    .option('--port <number>', 'the port on 127.0.0.1, or 0 for any', portNumber, DEFAULT_PORT)
    .option('--read-only', 'show the runs, and refuse every action')
    .addOption(byOption())
    .addHelpText('after', HELP)
    .action(ui);
}
