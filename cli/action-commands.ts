import type { Command } from 'commander';
import { wrongUsage } from '../core/errors.ts';
import { loadBoard } from '../hooks/load-board.ts';
import { focus } from '../plugin/focus.ts';
import { dismiss } from '../plugin/triage.ts';
import type { Context } from './context.ts';
import { findSession } from './find-session.ts';

export function addActionCommands(program: Command, { system }: Context): void {
  program
    .command('focus <key>')
    .description("bring up a session's app or project")
    .action(async (key: string) => {
      const loaded = await loadBoard(system);
      const { session, evidence } = findSession(loaded, key);
      await focus(session, evidence, loaded.config, system);
    });

  program
    .command('dismiss [key]')
    .description('hide a session until its state next changes')
    .option('--all', 'every session on the board')
    .action(async (key: string | undefined, { all }: { all?: boolean }) => {
      if (Boolean(key) === Boolean(all)) throw wrongUsage('Give dismiss either a key or --all.');
      const loaded = await loadBoard(system);
      for (const session of key ? [findSession(loaded, key).session] : loaded.board.sessions)
        dismiss(session, system);
    });
}
