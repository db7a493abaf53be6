import type { Command } from 'commander';
import { refresh } from '../../plugin/refresh.ts';
import { renderTerminal } from '../../render/terminal/board.ts';
import type { Context } from '../context.ts';
import { watch } from '../watch/watch.ts';

export function addWatchCommand(program: Command, { system, terminal }: Context): void {
  program
    .command('watch')
    .description('show the live board; without a terminal, print it once')
    .option('--once', 'close after going to a session, as a popup should')
    .option('--compact', 'start with one line for each session')
    .action(async ({ once = false, compact = false }: { once?: boolean; compact?: boolean }) => {
      if (terminal.isAttended && system.env.TERM !== 'dumb')
        return watch(system, { colour: terminal.screen.colour, isOnce: once, isCompact: compact });
      const { board, config } = await refresh('command', system);
      terminal.write(renderTerminal(board, config, terminal.screen));
    });
}
