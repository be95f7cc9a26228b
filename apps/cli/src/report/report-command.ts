import { resolve } from 'node:path';
import type { Command } from 'commander';
import { storedAccount } from '../account/stored-account.ts';
import { CliError } from '../cli-error.ts';
import { addStoreOptions, findRun, type StoreFlags, withRuns } from '../runs/open-store.ts';
import { storeWords } from '../runs/store-words.ts';
import { type JsonFlag, respond, warnOfSome } from '../terminal/output.ts';
import { readingProgress } from '../terminal/progress.ts';
import { safe } from '../terminal/text.ts';
import { writePage } from './write-page.ts';
import { drawLogs, type Report, refuseToOverwrite, toReport } from './write-report.ts';

type Flags = JsonFlag & StoreFlags & { out: string; run?: string };

const HELP = `
Without a trace, the run is drawn from the database, which keeps the order of
calls, their results and their cost, but no times, retries or arguments.

Examples:
  evenkeel report .evenkeel/trace.jsonl
  evenkeel report ~/.codex/sessions/2026/01
  evenkeel report --run ticket-42 --out ticket-42.html`;

function fromTrace(trace: string, path: string, { run }: Flags): Promise<Report> {
  const { stop, ...progress } = readingProgress();
  return drawLogs(trace, path, run, progress).finally(stop);
}

async function fromStore(path: string, flags: Flags): Promise<Report> {
  const { run: id, db } = flags;
  if (id === undefined) throw new CliError('usage', 'Give a trace file, or a stored run with --run.');
  await refuseToOverwrite(db, path);
  const account = await withRuns(flags, async (runs, store) =>
    storedAccount(store, await findRun(runs, id), { storeFlags: storeWords(flags) }),
  );
  await writePage([account], path);
  return toReport(path, [account], []);
}

async function report(trace: string | undefined, flags: Flags): Promise<void> {
  const path = resolve(flags.out);
  const written = await (trace === undefined ? fromStore(path, flags) : fromTrace(trace, path, flags));
  warnOfSome(written.warnings);
  await respond(flags, written, () => safe(path));
}

export function addReportCommand(program: Command): void {
  const command = program
    .command('report')
    .description('draw a trace, a log or a stored run as one self-contained HTML page')
    .argument('[trace]', 'a trace, any log or folder that analyze reads, or - for standard input')
    .option('--run <id>', 'draw this run alone')
    .option('-o, --out <file>', 'the page to write', 'evenkeel-report.html');
  addStoreOptions(command).addHelpText('after', HELP).action(report);
}
