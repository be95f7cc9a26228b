import { CheckpointError } from '@evenkeel/checkpoint';
import { redact } from '@evenkeel/errors';
import type { ActionRequest, ActionResult, ActionTarget } from '@evenkeel/runtime';
import { type Command, Option } from 'commander';
import type { Runs } from 'evenkeel';
import { CliError, EXIT } from '../cli-error.ts';
import { type JsonFlag, respond } from '../terminal/output.ts';
import { whileShowing } from '../terminal/progress.ts';
import { counted, paint, safe } from '../terminal/text.ts';
import { addFilterOptions, type FilterFlags, filterOf } from './filter-flags.ts';
import { dollarAmount, durationMs, jsonOrText, meantAs, positiveInteger } from './flag-values.ts';
import { addStoreOptions, findRun, type StoreFlags, withRuns } from './open-store.ts';
import { byOption, operator } from './operator.ts';

type Flags<Own = unknown> = Own & StoreFlags & JsonFlag & FilterFlags & { by?: string; dryRun?: true; limit?: number };
type Given = ReturnType<typeof jsonOrText>;

function targetOf(ids: string[], flags: Flags): ActionTarget {
  const filter = filterOf(flags);
  const hasFilter = Object.keys(filter).length > 0;
  if (hasFilter === ids.length > 0)
    throw new CliError('usage', "Give either runs' ids, or a filter such as --cause or --dead-letters.");
  if (!hasFilter && flags.limit) throw new CliError('usage', '--limit goes with a filter, not with ids.');
  return hasFilter ? filter : ids;
}

/** The one run that was named, if the command is about no more than that. */
const onlyRun = (ids: string[], { dryRun }: Flags): string | undefined =>
  ids.length === 1 && !dryRun ? ids[0] : undefined;

const toError = ({ code, message }: ActionResult & { done: false }): Error =>
  code === 'invalid' ? new CliError('usage', message) : new CheckpointError(code, message);

async function actOnOne(runs: Runs, id: string, action: ActionRequest, { by }: Flags): Promise<void> {
  const [result] = (await runs.act([id], action, { by: by || operator() })) as [ActionResult];
  if (!result.done) throw toError(result);
}

/** `verbs` are as in "Would hand back" and "Handed back". */
async function actOnMany(ids: string[], action: ActionRequest, flags: Flags, verbs: [string, string]): Promise<void> {
  const { by, dryRun = false, limit } = flags;
  const target = targetOf(ids, flags);
  const acted = await withRuns(flags, (runs) =>
    whileShowing('Working', runs.act(target, action, { by: by || operator(), dryRun, limit })),
  );
  const results = acted.map(({ seen: _seen, ...one }) => (one.done ? one : { ...one, message: redact(one.message) }));
  const [only] = results;
  if (onlyRun(ids, flags) !== undefined && only && !only.done) throw toError(only);
  const left = results.flatMap((one) => (one.done ? [] : one));
  const done = results.filter((one) => one.done);
  const [will, did] = verbs;
  const alone = left.length > 0 ? `, and ${dryRun ? 'leave' : 'left'} ${left.length} alone` : '';
  const total = `${dryRun ? `Would ${will}` : did} ${counted(done.length, 'run')}${alone}.`;
  await respond(flags, { results, dryRun }, () =>
    [
      ...done.map(({ id }) => `${paint('green', dryRun ? 'would do' : 'done    ')}  ${safe(id)}`),
      ...left.map(({ message }) => `${paint('yellow', 'not done')}  ${safe(message)}`),
      results.length > 0 ? total : 'No run matches.',
    ].join('\n'),
  );
  if (left.length > 0) process.exitCode = EXIT.attention;
}

async function retry(ids: string[], flags: Flags): Promise<void> {
  await actOnMany(ids, { type: 'retry' }, flags, ['hand back', 'Handed back']);
}

async function topUp(
  ids: string[],
  flags: Flags<{ usd?: number; tokens?: number; calls?: number; time?: number }>,
): Promise<void> {
  const { usd, tokens, calls, time } = flags;
  if (!(usd || tokens || calls || time))
    throw new CliError('usage', 'Say how much to add, with --usd, --tokens, --calls or --time.');
  const timeMs = time ? Math.ceil(time) : undefined;
  await actOnMany(ids, { type: 'topUp', usd, tokens, calls, timeMs }, flags, ['top up', 'Topped up']);
}

async function cancel(ids: string[], flags: Flags<{ message?: string }>): Promise<void> {
  const action = { type: 'cancel', message: flags.message } as const;
  const id = onlyRun(ids, flags);
  if (id === undefined) return actOnMany(ids, action, flags, ['cancel', 'Cancelled']);
  targetOf(ids, flags);
  const { status } = await withRuns(flags, (runs) => actOnOne(runs, id, action, flags).then(() => findRun(runs, id)));
  const owesUndos =
    status === 'crashed' ? ' It is all-or-nothing: a worker, or `evenkeel runs rollback`, undoes it.' : '';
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
  const resolution = done ? { done, value: value?.value } : { done };
  await withRuns(flags, (runs) => actOnOne(runs, id, { type: 'resolve', call, ...resolution }, flags));
  const then = done ? 'took effect, and will not run again' : 'did not take effect, and runs on the next resume';
  await respond(flags, { id, call, done }, () => safe(`Recorded that ${call} ${then}.`));
}

function toAnswer(text: string): Given {
  try {
    return jsonOrText(text);
  } catch (error) {
    throw new CliError('usage', `The answer ${text} is refused. ${(error as Error).message}`);
  }
}

async function answer(operands: string[], flags: Flags): Promise<void> {
  const ids = operands.slice(0, -2);
  const [name, text] = operands.slice(-2);
  if (!name || text === undefined) throw new CliError('usage', "Give the wait's name, and then the answer.");
  const target = targetOf(ids, flags);
  const { value, bare = '' } = toAnswer(text);
  const meant = meantAs(bare);
  const advice =
    meant === undefined ? '' : ` Write ${meant} for the boolean, or '"${bare.replaceAll("'", '')}"' for the text.`;
  // To a program that waits for a boolean, any text is a yes.
  const misread = new CliError(
    'usage',
    `The answer ${bare} would be given as text, which a program takes for true.${advice}`,
  );
  const action = { type: 'answer', name, value } as const;

  const id = Array.isArray(target) ? onlyRun(ids, flags) : undefined;
  if (id === undefined) {
    if (advice) throw misread;
    return actOnMany(ids, action, flags, ['answer', 'Answered']);
  }
  await withRuns(flags, async (runs) => {
    const { answerSchemas = {} } = await findRun(runs, id);
    if (advice && !Object.hasOwn(answerSchemas, name)) throw misread;
    await actOnOne(runs, id, action, flags).catch((error: unknown) => {
      throw error instanceof CliError ? new CliError('usage', `${error.message}.${advice}`) : error;
    });
  });
  await respond(flags, { id, name }, () => safe(`Answered ${name}. ${id} takes it up on the next resume.`));
}

/** The commands that change runs, and need none of their code. */
export function addActionCommands(runs: Command): void {
  const add = (name: string, description: string, ...examples: string[]): Command =>
    addStoreOptions(runs.command(name).description(description))
      .addOption(byOption())
      .addHelpText('after', ['\nExamples:', ...examples.map((words) => `  evenkeel runs ${name} ${words}`)].join('\n'));
  const addForMany = (...args: Parameters<typeof add>): Command =>
    addFilterOptions(add(...args))
      .option('--dry-run', 'say what would be done, and change nothing')
      .option('--limit <count>', 'with a filter: act on at most this many runs, newest first', positiveInteger);
  const IDS = "the runs' ids, unless a filter is given";

  addForMany(
    'retry',
    'hand runs back to the workers, to go on from where they stopped',
    'ticket-42',
    '--dead-letters --dry-run',
  )
    .argument('[ids...]', IDS)
    .action(retry);

  addForMany('top-up', "add to runs' budgets, and hand back those that a budget stopped", '--reason budget --usd 2')
    .argument('[ids...]', IDS)
    .option('--usd <dollars>', 'dollars to add to each', dollarAmount)
    .option('--tokens <count>', 'tokens to add to each', positiveInteger)
    .option('--calls <count>', 'calls to add to each', positiveInteger)
    .option('--time <duration>', 'time to add to each, such as 10m', durationMs)
    .action(topUp);

  addForMany('cancel', 'stop runs, in whichever process they are running', 'ticket-42', '--tenant acme --dry-run')
    .argument('[ids...]', IDS)
    .option('--message <text>', 'why, for whoever looks at it later')
    .action(cancel);

  addForMany(
    'answer',
    'give waiting runs the value that they wait for',
    'ticket-42 approval true',
    'approval false --tenant acme',
  )
    .usage('[options] [ids...] <name> <value>')
    .argument('<words...>', `${IDS}; the name given to run.waitFor; and JSON, or plain text`)
    .action(answer);

  add(
    'resolve',
    'settle a write that may or may not have taken effect',
    `ticket-42 send_email --done --value '{"id":"m_81"}'`,
  )
    .argument('<id>', "the run's id")
    .argument('<call>', "the tool's name, or the call's id where several are in doubt")
    .option('--done', 'it took effect, and must not run again')
    .addOption(new Option('--not-done', 'it did not, and runs on the next resume').conflicts(['done', 'value']))
    .option('--value <json>', 'with --done: what the tool would have returned', jsonOrText)
    .action(resolve);
}
