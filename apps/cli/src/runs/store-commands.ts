import type { Command } from 'commander';
import type { RunStatus } from 'evenkeel';
import { storedAccount } from '../account/stored-account.ts';
import { type JsonFlag, respond } from '../terminal/output.ts';
import { whileShowing } from '../terminal/progress.ts';
import { counted, safe } from '../terminal/text.ts';
import { countsText, toShownGroup } from './count-view.ts';
import { addFilterOptions, type FilterFlags, filterOf, statusOption } from './filter-flags.ts';
import { durationMs, positiveInteger } from './flag-values.ts';
import { addStoreOptions, findRun, type StoreFlags, withRuns } from './open-store.ts';
import { detailsText, listText, shownDetails, shownInfo } from './run-view.ts';
import { storeWords } from './store-words.ts';

type Flags<Own = unknown> = Own & StoreFlags & JsonFlag;

async function list(flags: Flags<FilterFlags & { limit: number }>): Promise<void> {
  const { limit } = flags;
  const found = await withRuns(flags, (runs) =>
    whileShowing('Looking', runs.list({ ...filterOf(flags), limit: limit + 1 })),
  );
  const runs = found.slice(0, limit).map(shownInfo);
  const more = found.length > limit;
  await respond(flags, { runs, more }, () => listText(runs) + (more ? '\n… there are more; raise --limit' : ''));
}

async function count(flags: Flags<FilterFlags>): Promise<void> {
  const filter = filterOf(flags);
  const [counts, waitingOn] = await withRuns(flags, (runs) =>
    whileShowing('Counting', Promise.all([runs.count(filter), runs.waitingOn(filter)])),
  );
  const shown = { ...counts, groups: counts.groups.map(toShownGroup), waitingOn };
  await respond(flags, shown, () => countsText(shown));
}

async function show(id: string, flags: Flags<{ steps: number }>): Promise<void> {
  const [run, whole] = await withRuns(flags, async (runs, store) => {
    const found = await findRun(runs, id);
    return [shownDetails(found), await storedAccount(store, found, { storeFlags: storeWords(flags) })] as const;
  });
  const { label, needsPerson, cause, why, next, lives, spend } = whole;
  const account = { label, needsPerson, cause, why, lives, spend };
  await respond(flags, { ...run, next, account }, () => detailsText(run, whole, flags.steps));
}

async function prune(flags: Flags<{ olderThan: number; status?: RunStatus[]; dryRun?: true }>): Promise<void> {
  const { olderThan: olderThanMs, status, dryRun = false } = flags;
  const ids = await withRuns(flags, (runs) => whileShowing('Pruning', runs.prune({ olderThanMs, status, dryRun })));
  const total = `${dryRun ? 'Would delete' : 'Deleted'} ${counted(ids.length, 'run')}.`;
  await respond(flags, { deleted: ids, dryRun }, () =>
    [...(dryRun ? ids.map((id) => safe(id)) : []), total].join('\n'),
  );
}

/** The commands that read or prune the database. */
export function addStoreCommands(runs: Command): void {
  const add = (name: string, description: string): Command =>
    addStoreOptions(runs.command(name).description(description));
  const addList = (name: string, description: string): Command =>
    addFilterOptions(add(name, description)).option('--limit <count>', 'at most this many', positiveInteger, 50);

  addList('list', 'list runs, newest first').action(list);

  addList('dead-letters', 'list the runs that were set aside, or that stopped and need more than an answer').action(
    (flags) => list({ ...flags, deadLetters: true }),
  );

  addFilterOptions(add('count', 'count runs, and group by cause those that are stuck')).action(count);

  add('show', 'say why a run stopped, what it has done, and what to do next')
    .argument('<id>', "the run's id")
    .option('--steps <count>', 'how many of the latest steps to list; --json has them all', positiveInteger, 15)
    .action(show);

  add('prune', 'delete old runs for good')
    .requiredOption('--older-than <age>', "counted from a run's last change, such as 12h or 30d", durationMs)
    .addOption(statusOption('which runs (default: completed, and wholly rolled back); any other still has work left'))
    .option('--dry-run', 'list them, and delete nothing')
    .action(prune);
}
