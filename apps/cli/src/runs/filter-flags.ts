import { STOP_REASONS } from '@evenkeel/core';
import { RUN_STATUSES, type RunFilter } from '@evenkeel/runtime';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { durationMs } from './flag-values.ts';

export type FilterFlags = Omit<RunFilter, 'deadLetter' | 'updatedSince'> & { deadLetters?: true; since?: number };

const MAX_SEARCH_CHARS = 200;

/** An empty one, as from a shell variable that is not set, would match every run. */
function words(text: string): string {
  if (text.trim() !== '' && text.length <= MAX_SEARCH_CHARS) return text;
  throw new InvalidArgumentError(`It must have 1 to ${MAX_SEARCH_CHARS} characters.`);
}

function causeId(text: string): string {
  if (/^[\da-f]{8}$/.test(text)) return text;
  throw new InvalidArgumentError('It must be one of the ids that `evenkeel runs count` prints.');
}

export const statusOption = (description: string): Option =>
  new Option('--status <status...>', description).choices(RUN_STATUSES);

export function addFilterOptions(command: Command): Command {
  const options = [
    statusOption('only runs with one of these statuses'),
    new Option('--reason <reason>', 'only runs that stopped for this reason').choices(STOP_REASONS),
    new Option('--cause <id>', 'only runs with this cause, from `runs count`').argParser(causeId),
    new Option('--needs <who>', 'only runs that are waiting for this').choices(['person', 'worker', 'client']),
    new Option('--dead-letters', 'only the runs that `runs dead-letters` lists'),
    new Option('--tenant <tenant>', "only this tenant's runs"),
    new Option('--thread <thread>', "only this thread's runs"),
    new Option('--search <words>', 'only runs with these words in their id, input or message').argParser(words),
    new Option('--since <age>', 'only runs that changed within this time, such as 2h').argParser(durationMs),
  ];
  for (const option of options) command.addOption(option.helpGroup('Filters:'));
  return command;
}

/** Has only the conditions that were given. */
export function filterOf(flags: FilterFlags): RunFilter {
  const { status, reason, cause, needs, deadLetters: deadLetter, tenant, thread, search, since } = flags;
  const updatedSince = since === undefined ? undefined : Date.now() - since;
  const filter = { status, reason, cause, needs, deadLetter, tenant, thread, search, updatedSince };
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value !== undefined));
}
