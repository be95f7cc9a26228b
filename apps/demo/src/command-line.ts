import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { oneLine } from './documents/text.ts';
import { SCENARIOS, type Scenario } from './scenarios/scenarios.ts';
import { SIMULATED_MODELS } from './services/simulated-model.ts';

const SAMPLE_DOCS = resolve(import.meta.dirname, '../sample-docs');
const SAMPLE_QUESTION = 'Why were the ferries late this winter, and what would fix it?';
const MAX_COMPARE = 1_000;

/** A package script runs in the package's folder, and INIT_CWD is where the user typed the command. */
export const USER_FOLDER = process.env.INIT_CWD ?? process.cwd();

interface Flags {
  docs?: string;
  question?: string;
  scenario?: keyof typeof SCENARIOS;
  compare?: number;
  baseUrl?: string;
  model?: string;
  out: string;
  ui: boolean;
}

export type Choices = Required<Omit<Flags, 'compare' | 'baseUrl'>> & Pick<Flags, 'compare' | 'baseUrl'>;

/** Reads the flags and fills in the defaults. Throws for flags that do not go together. */
export function readCommandLine(): Choices {
  const flags = new Command('demo')
    .description('A research agent with and without evenkeel. With no flags it needs no key and no network.')
    .option('--docs <dir>', 'a folder of your own text files, which are only read')
    .option('--question <text>', 'what to research', toQuestion)
    .addOption(
      new Option('--scenario <name>', 'default: bad-day, or healthy with --docs or --base-url').choices(
        Object.keys(SCENARIOS),
      ),
    )
    .addOption(
      new Option('--compare <n>', 'run the agents through n seeded bad days, and print the totals')
        .argParser(toCount)
        .conflicts(['scenario', 'baseUrl', 'ui']),
    )
    .option('--base-url <url>', 'an OpenAI-compatible server, which is sent OPENAI_API_KEY', toUrl)
    .option('--model <name>', `that server's model, or one of: ${Object.keys(SIMULATED_MODELS).join(', ')}`)
    .option('--out <dir>', 'each run makes a new folder in it', '.evenkeel/demo')
    .option('--ui', 'then serve the console on this run, and on some that need a person', false)
    .parse()
    .opts<Flags>();

  const { docs, question, baseUrl, scenario = docs !== undefined || baseUrl ? 'healthy' : 'bad-day' } = flags;
  const { model: needed, isSimulated }: Scenario = SCENARIOS[scenario];
  const { model = needed ?? 'simulated' } = flags;
  if (docs !== undefined && !question) throw new Error('--docs needs --question.');
  if (needed && (baseUrl || model !== needed)) throw new Error(`The ${scenario} scenario needs the model "${needed}".`);
  if (isSimulated && baseUrl)
    throw new Error(`The ${scenario} scenario needs a simulated model, so leave out --base-url.`);
  if (baseUrl && !flags.model) throw new Error('--base-url needs --model.');
  if (!baseUrl && !Object.hasOwn(SIMULATED_MODELS, model)) throw new Error(`--model ${model} needs --base-url.`);
  return {
    ...flags,
    scenario,
    model,
    question: question ?? SAMPLE_QUESTION,
    docs: resolve(USER_FOLDER, docs ?? SAMPLE_DOCS),
    out: resolve(USER_FOLDER, flags.out),
  };
}

function toQuestion(text: string): string {
  if (oneLine(text) === '') throw new InvalidArgumentError('It is empty.');
  return oneLine(text);
}

function toCount(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_COMPARE) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_COMPARE}.`);
}

function toUrl(text: string): string {
  if (/^https?:$/.test(URL.parse(text)?.protocol ?? '')) return text;
  throw new InvalidArgumentError('Give an http or https URL, such as http://localhost:11434/v1.');
}
