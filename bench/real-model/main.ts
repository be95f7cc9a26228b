// Runs small tasks on a real model, served by llama.cpp on loopback. It fails if evenkeel does worse than it should.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { KeelEvent } from 'evenkeel';
import { report } from '../measure.ts';
import { CASES, type Case } from './cases.ts';
import { CLIENTS } from './clients.ts';
import { play, type Result } from './play.ts';
import type { Programs } from './server.ts';

type Results = Record<keyof typeof CLIENTS, Result>;

function readSettings(): { programs: Programs; cases: [string, Case][]; verbose: boolean } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      server: { type: 'string', default: process.env.EVENKEEL_LLAMA_SERVER || 'llama-server' },
      model: { type: 'string', default: process.env.EVENKEEL_REAL_MODEL ?? '' },
      verbose: { type: 'boolean', default: false },
    },
  });
  // A package script runs in the package's folder, and INIT_CWD is where the user typed the command.
  const asTyped = (path: string): string => resolve(process.env.INIT_CWD ?? '', path);
  if (!values.model)
    throw new Error(
      'No model is given. Name a GGUF file of a small chat model with --model or EVENKEEL_REAL_MODEL. See bench/real-model/README.md.',
    );
  const model = asTyped(values.model);
  if (!existsSync(model)) throw new Error(`The model file ${model} does not exist.`);
  const unknown = positionals.find((name) => !Object.hasOwn(CASES, name));
  if (unknown) throw new Error(`There is no case named ${unknown}. The cases are: ${Object.keys(CASES).join(', ')}.`);
  return {
    programs: { model, server: basename(values.server) === values.server ? values.server : asTyped(values.server) },
    cases: Object.entries(CASES).filter(([name]) => positionals.length === 0 || positionals.includes(name)),
    verbose: values.verbose,
  };
}

function problemsIn(name: string, { isUpToModel }: Case, results: Results): string[] {
  const { sdk, heal } = results;
  const problems: string[] = [];
  if (heal.finished < sdk.finished) problems.push(`heal finished ${heal.finished}, and the SDK alone ${sdk.finished}.`);
  if (!isUpToModel) problems.push(...heal.errors.map((error) => `A task failed under heal: ${error}`));
  if (name === 'healthy' && sdk.finished === 0)
    problems.push('This model finishes no task, so the other cases show nothing.');
  for (const { tokens } of name === 'healthy' ? [results['no-heal'], heal] : [])
    if (tokens.charged !== tokens.reported || tokens.reportedWritten !== tokens.written)
      problems.push(`The tokens that were charged differ from the server's: ${JSON.stringify(tokens)}`);
  return problems.map((problem) => `${name}: ${problem}`);
}

function showEvent(event: KeelEvent): void {
  if (!/^(?:conversation\.|pace\.|breaker\.|retry\.(?!succeeded))/.test(event.type)) return;
  console.error(
    `    ${event.type} ${'error' in event ? event.error?.message : 'message' in event ? event.message : ''}`,
  );
}

async function main(): Promise<string[]> {
  const { programs, cases, verbose } = readSettings();
  const rows: Record<string, object> = {};
  const problems: string[] = [];
  for (const [name, one] of cases) {
    const results = {} as Results;
    for (const [client, connect] of Object.entries(CLIENTS)) {
      const result = await play(programs, one, connect, verbose ? showEvent : undefined);
      results[client as keyof Results] = result;
      console.error(`${name}, ${client}: ${result.finished} of ${one.tasks.length} in ${Math.round(result.seconds)} s`);
      for (const error of verbose ? new Set(result.errors) : []) console.error(`  ${error}`);
    }
    const cells = Object.entries(results).map(([client, { finished, requests, tokens }]) => [
      client,
      `${finished}, ${requests}, ${tokens.written}`,
    ]);
    rows[name] = { tasks: one.tasks.length, ...Object.fromEntries(cells) };
    problems.push(...problemsIn(name, one, results));
  }
  report(`${basename(programs.model)}: tasks finished, requests sent, tokens written`, rows);
  return problems;
}

// An exit, unlike a signal, lets each server be ended.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const problems = await main().catch((error: Error) => [error.message]);
for (const problem of problems) console.error(`error: ${problem}`);
process.exitCode = problems.length > 0 ? 1 : 0;
