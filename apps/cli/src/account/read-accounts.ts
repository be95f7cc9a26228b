import { type LogReading, readLogs } from '../analyze/read-logs.ts';
import { CliError } from '../cli-error.ts';
import type { Account } from './account.ts';
import { eventAccount } from './event-account.ts';
import { LogAccount } from './log-account.ts';
import { RunSorter } from './sort-runs.ts';

export const MAX_CALLS = 100_000;
const MAX_RUNS = 1_000;

/** Gives each run a key that no other has. */
function withKeys(accounts: Account[]): Account[] {
  const ids = new Set(accounts.map(({ id }) => id));
  const seen = new Map<string, number>();
  return accounts.map((account) => {
    let times = (seen.get(account.id) ?? 0) + 1;
    while (times > 1 && ids.has(`${account.id}~${times}`)) times++;
    seen.set(account.id, times);
    return times > 1 ? { ...account, key: `${account.id}~${times}` } : account;
  });
}

/** The runs of a trace, another log or a folder of them, or only those named `runId`. */
export async function readAccounts(path: string, runId: string | undefined, reading: LogReading): Promise<Account[]> {
  const traced = new RunSorter();
  const logged = new Map<string, LogAccount>();
  const ids = new Set<string>();
  let calls = 0;
  const isFull = (): boolean => calls > MAX_CALLS || ids.size + logged.size > MAX_RUNS;

  const isReal = await readLogs([path], reading, ({ key, run, event, entries, line }) => {
    if ((runId !== undefined && run.id !== runId) || isFull()) return;
    if (event) {
      traced.add(event, run.file);
      ids.add(run.id);
      if (event.type === 'call.started') calls++;
    } else if (entries.length > 0) {
      const log = logged.get(key) ?? new LogAccount(run);
      logged.set(key, log);
      calls -= log.callCount;
      for (const entry of entries) log.add(entry, line);
      calls += log.callCount;
    }
  });

  if (isFull()) {
    const hasMany = ids.size + logged.size > 1;
    const advice = hasMany ? 'Choose one run with --run.' : '`evenkeel analyze` reads a run of any size.';
    throw new CliError('too_large', `${path}: a page holds up to ${MAX_CALLS} calls and ${MAX_RUNS} runs. ${advice}`);
  }
  const others = [...logged.values()]
    .map((log) => log.build())
    .filter(({ analysis, account }) => isReal(analysis) && account.calls.length > 0);
  const accounts = [
    ...traced.runs().map((events) => eventAccount(events[0]?.runId as string, events)),
    ...others.map(({ account }) => account),
  ];
  if (accounts.length === 0) {
    throw runId === undefined
      ? new CliError('unknown_format', `${path}: it is not an evenkeel trace with runs, nor a log with calls.`)
      : new CliError('not_found', `${path}: it has no run ${JSON.stringify(runId)}.`);
  }
  return withKeys(accounts);
}
