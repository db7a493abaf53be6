import type { Command } from 'commander';
import { refresh } from '../../plugin/refresh.ts';
import { renderTerminal } from '../../render/terminal/board.ts';
import type { Context } from '../context.ts';
import { watch } from '../watch/watch.ts';

export function addWatchCommand(program: Command, { system, terminal }: Context): void {
  program
    .command('watch')
    .description('show the live board; without a terminal, print it once')
    .action(async () => {
      if (terminal.isAttended && system.env.TERM !== 'dumb') return watch(system, terminal.screen.colour);
      const { board, config } = await refresh('command', system);
      terminal.write(renderTerminal(board, config, terminal.screen));
    });
}
