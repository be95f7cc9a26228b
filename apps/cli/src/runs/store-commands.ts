import { STOP_REASONS } from '@evenkeel/core';
import { RUN_STATUSES } from '@evenkeel/runtime';
import { type Command, Option } from 'commander';
import type { ListOptions, RunStatus } from 'evenkeel';
import { storedAccount } from '../account/stored-account.ts';
import { CliError } from '../cli-error.ts';
import { type JsonFlag, respond } from '../terminal/output.ts';
import { whileShowing } from '../terminal/progress.ts';
import { counted, safe } from '../terminal/text.ts';
import { durationMs, jsonOrText, meantAs, positiveInteger } from './flag-values.ts';
import { addStoreOptions, findRun, type StoreFlags, withRuns } from './open-store.ts';
import { detailsText, listText, shownDetails, shownInfo } from './run-view.ts';
import { storeWords } from './store-words.ts';

type Flags<Own = unknown> = Own & StoreFlags & JsonFlag;
type Given = ReturnType<typeof jsonOrText>;

async function list(flags: Flags<ListOptions & { limit: number }>): Promise<void> {
  const { status, reason, tenant, limit } = flags;
  const found = await withRuns(flags, (runs) => runs.list({ status, reason, tenant, limit: limit + 1 }));
  const runs = found.slice(0, limit).map(shownInfo);
  const more = found.length > limit;
  await respond(flags, { runs, more }, () => listText(runs) + (more ? '\n… there are more; raise --limit' : ''));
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

async function cancel(id: string, flags: Flags<{ message?: string }>): Promise<void> {
  const { status } = await withRuns(flags, (runs) => runs.cancel(id, flags.message).then(() => findRun(runs, id)));
  const owesUndos = status === 'crashed' ? ' It is all-or-nothing: finish with `evenkeel runs rollback`.' : '';
  const said = status === 'running' ? `Asked the process that runs ${id} to stop it.` : `Cancelled ${id}.${owesUndos}`;
  await respond(flags, { id, status }, () => safe(said));
}

async function resolve(
  id: string,
  call: string,
  flags: Flags<{ done?: true; notDone?: true; value?: Given }>,
): Promise<void> {
  const { done = false, notDone, value } = flags;
  if (!done && !notDone) throw new CliError('usage', 'Say whether the write took effect, with --done or --not-done.');
  await withRuns(flags, (runs) => runs.resolve(id, call, done ? { done, value: value?.value } : { done }));
  const then = done ? 'took effect, and will not run again' : 'did not take effect, and runs on the next resume';
  await respond(flags, { id, call, done }, () => safe(`Recorded that ${call} ${then}.`));
}

async function answer(id: string, name: string, { value, bare = '' }: Given, flags: Flags): Promise<void> {
  const meant = meantAs(bare);
  const advice =
    meant === undefined ? '' : ` Write ${meant} for the boolean, or '"${bare.replaceAll("'", '')}"' for the text.`;
  await withRuns(flags, async (runs) => {
    const { answerSchemas = {} } = await findRun(runs, id);
    // To a program that waits for a boolean, any text is a yes.
    if (advice && !Object.hasOwn(answerSchemas, name))
      throw new CliError(
        'usage',
        `The answer ${bare} would be given as text, which a program takes for true.${advice}`,
      );
    await runs.answer(id, name, value).catch((error: unknown) => {
      throw error instanceof TypeError ? new CliError('usage', `${error.message}.${advice}`) : error;
    });
  });
  await respond(flags, { id, name }, () => safe(`Answered ${name}. ${id} takes it up on the next resume.`));
}

async function prune(flags: Flags<{ olderThan: number; status?: RunStatus[]; dryRun?: true }>): Promise<void> {
  const { olderThan: olderThanMs, status, dryRun = false } = flags;
  const ids = await withRuns(flags, (runs) => whileShowing('Pruning', runs.prune({ olderThanMs, status, dryRun })));
  const total = `${dryRun ? 'Would delete' : 'Deleted'} ${counted(ids.length, 'run')}.`;
  await respond(flags, { deleted: ids, dryRun }, () =>
    [...(dryRun ? ids.map((id) => safe(id)) : []), total].join('\n'),
  );
}

/** The commands that need only the database. */
export function addStoreCommands(runs: Command): void {
  const add = (name: string, description: string): Command =>
    addStoreOptions(runs.command(name).description(description));
  const statuses = (description: string): Option =>
    new Option('--status <status...>', description).choices(RUN_STATUSES);

  add('list', 'list runs, newest first')
    .addOption(statuses('only runs with one of these statuses'))
    .addOption(new Option('--reason <reason>', 'only runs that stopped for this reason').choices(STOP_REASONS))
    .option('--tenant <tenant>', "only this tenant's runs")
    .option('--limit <count>', 'at most this many', positiveInteger, 50)
    .action(list);

  add('show', 'say why a run stopped, what it has done, and what to do next')
    .argument('<id>', "the run's id")
    .option('--steps <count>', 'how many of the latest steps to list; --json has them all', positiveInteger, 15)
    .action(show);

  add('cancel', 'stop a run, in whichever process it is running')
    .argument('<id>', "the run's id")
    .option('--message <text>', 'why, for whoever looks at it later')
    .action(cancel);

  add('resolve', 'settle a write that may or may not have taken effect')
    .argument('<id>', "the run's id")
    .argument('<call>', "the tool's name, or the call's id where several are in doubt")
    .option('--done', 'it took effect, and must not run again')
    .addOption(new Option('--not-done', 'it did not, and runs on the next resume').conflicts(['done', 'value']))
    .option('--value <json>', 'with --done: what the tool would have returned', jsonOrText)
    .addHelpText('after', `\nExample:\n  evenkeel runs resolve ticket-42 send_email --done --value '{"id":"m_81"}'`)
    .action(resolve);

  add('answer', 'give a waiting run the value that it waits for')
    .argument('<id>', "the run's id")
    .argument('<name>', 'the name that was given to run.waitFor')
    .argument('<value>', 'JSON, or plain text', jsonOrText)
    .addHelpText('after', '\nExample:\n  evenkeel runs answer ticket-42 approval true')
    .action(answer);

  add('prune', 'delete old runs for good')
    .requiredOption('--older-than <age>', "counted from a run's last change, such as 12h or 30d", durationMs)
    .addOption(statuses('which runs (default: completed, and wholly rolled back); any other still has work left'))
    .option('--dry-run', 'list them, and delete nothing')
    .action(prune);
}
