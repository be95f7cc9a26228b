import { redact } from 'evenkeel';
import { readCommandLine } from './command-line.ts';
import { openConsole } from './console/open-console.ts';
import { type Library, openLibrary } from './documents/library.ts';
import { oneLine } from './documents/text.ts';
import { finishOutput, newOutputFolder } from './output.ts';
import { compare } from './scenarios/compare.ts';
import { SCENARIOS } from './scenarios/scenarios.ts';
import type { Setup } from './scenarios/stage.ts';
import { field, heading } from './view/terminal.ts';

const SKIPPED_SHOWN = 5;

async function main(): Promise<boolean> {
  const { docs, question, model, baseUrl, out, scenario, compare: seeds, ui } = readCommandLine();
  // The SDK insists on a key, though a local server needs none.
  const provider = baseUrl ? { baseURL: baseUrl, apiKey: process.env.OPENAI_API_KEY || 'none' } : undefined;
  if (!provider) forgetOpenAISettings();

  const library = await openLibrary(docs);
  const folder = await newOutputFolder(out, seeds ? 'compare' : scenario);
  const setup: Setup = { library, question, model, provider, folder };

  heading(`evenkeel demo: ${seeds ? 'compare' : scenario}`);
  field('Question', question);
  describeLibrary(library, question);
  field('Model', baseUrl ? `${model} at ${new URL(baseUrl).host}` : `${model} (rules on loopback, not a real model)`);
  field(
    'Faults',
    seeds ? 'Each day has a rate limit, an outage, a cut stream and a kill.' : SCENARIOS[scenario].faults,
  );

  if (seeds) {
    await compare(setup, seeds);
    return true;
  }
  const succeeded = await SCENARIOS[scenario].play(setup);
  await finishOutput(folder);
  if (ui) await openConsole(setup);
  return succeeded;
}

/** The SDK reads keys and headers from these, here and in child processes. The simulated model must get none. */
function forgetOpenAISettings(): void {
  for (const name of Object.keys(process.env)) if (name.startsWith('OPENAI_')) delete process.env[name];
}

function describeLibrary({ documents, skipped, search }: Library, question: string): void {
  field('Documents', `${documents} read${skipped.length > 0 ? `, ${skipped.length} left out` : ''}`);
  for (const why of skipped.slice(0, SKIPPED_SHOWN)) field('', why);
  if (skipped.length > SKIPPED_SHOWN) field('', `And ${skipped.length - SKIPPED_SHOWN} more.`);
  if (search(question).length === 0) field('Note', 'No document shares a word with the question.');
}

try {
  process.exitCode = (await main()) ? 0 : 1;
} catch (error) {
  console.error(`error: ${oneLine(redact((error as Error).message))}`);
  process.exitCode = 1;
}
