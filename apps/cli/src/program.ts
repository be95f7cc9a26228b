import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addAnalyzeCommand } from './analyze/analyze-command.ts';
import { EXIT } from './cli-error.ts';
import { addUiCommand } from './console/ui-command.ts';
import { addReportCommand } from './report/report-command.ts';
import { addActionCommands } from './runs/action-commands.ts';
import { addModuleCommands } from './runs/module-commands.ts';
import { addStoreCommands } from './runs/store-commands.ts';

const HELP = `
Examples:
  evenkeel analyze agent.log.jsonl        find loops in logs that you have already
  evenkeel ui                             a console for the runs in a database
  evenkeel runs count                     what is stuck, grouped by cause
  evenkeel runs show ticket-42            why it stopped, and what to do next
  evenkeel report .evenkeel/trace.jsonl   draw a timeline

Exit codes:
  ${EXIT.ok}  done
  ${EXIT.failed}  it could not be done
  ${EXIT.usage}  the command line is wrong
  ${EXIT.attention}  done, but a run did not complete or was left alone, an undo failed, or --fail-on-loop found one`;

export function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('../package.json');
  const program = new Command('evenkeel')
    .description('See what an agent did, and put it right.')
    .version(version)
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see how the command is used.')
    .addHelpText('after', HELP)
    .exitOverride()
    .hook('preAction', (root, command) => void command.setOptionValue('json', root.opts().json));

  const runs = program.command('runs').description('list, inspect and repair the runs in a database');
  addStoreCommands(runs);
  addActionCommands(runs);
  addModuleCommands(runs);
  addUiCommand(program);
  addAnalyzeCommand(program);
  addReportCommand(program);
  return program;
}
