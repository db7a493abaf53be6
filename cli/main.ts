import { Command, CommanderError } from 'commander';
import { isFailure, messageOf } from '../core/errors.ts';
import { oneLine } from '../core/text.ts';
import manifest from '../package.json' with { type: 'json' };
import { addBoardCommands } from './board-commands.ts';
import { addBridgeCommand } from './bridge-command.ts';
import { addBusybarCommand } from './busybar-command.ts';
import { addConfigCommand } from './config-command.ts';
import type { Context } from './context.ts';
import { addFocusCommands } from './focus-commands.ts';
import { addReportCommand } from './report-command.ts';
import { addServeCommands } from './serve-commands.ts';
import { addSetupCommands } from './setup-commands.ts';
import { addTriageCommands } from './triage-commands.ts';
import { addUpdateCommand } from './update-command.ts';
import { addUsageCommand } from './usage-command.ts';

const COMMAND_GROUPS = [
  addBoardCommands,
  addFocusCommands,
  addTriageCommands,
  addReportCommand,
  addConfigCommand,
  addSetupCommands,
  addServeCommands,
  addBusybarCommand,
  addBridgeCommand,
  addUpdateCommand,
  addUsageCommand,
];

/** Returns the exit code: 0 done, 1 failed, 2 wrong usage. */
export async function main(args: string[], context: Context): Promise<number> {
  const { terminal } = context;
  const program = new Command('claudebar')
    .description(manifest.description)
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: terminal.write,
      writeErr: terminal.writeError,
      outputError: (message, write) => write(`${usageSentence(message)}\n`),
    });
  for (const add of COMMAND_GROUPS) add(program, context);

  try {
    await program.parseAsync(args.length > 0 ? args : ['watch'], { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    const remedy = isFailure(error) ? '' : '; run claudebar doctor.';
    terminal.writeError(`claudebar: ${oneLine(messageOf(error))}${remedy}\n`);
    return isFailure(error) ? error.exitCode : 1;
  }
}

function usageSentence(message: string): string {
  return `claudebar: ${oneLine(message).replace(/^error: |\.$/g, '')}; see claudebar --help.`;
}
