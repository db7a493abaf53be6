import type { Command } from 'commander';
import { askForText } from '../../actions/dialog.ts';
import {
  clearErrors,
  DEFAULT_SNOOZE_MS,
  dismiss,
  markUnread,
  rename,
  restore,
  snooze,
} from '../../actions/triage.ts';
import { Failure, wrongUsage } from '../../core/base/errors.ts';
import { parseDuration } from '../../core/base/parse-duration.ts';
import type { Session } from '../../core/model/session.ts';
import { translator } from '../../render/words.ts';
import type { Context } from '../context.ts';
import { currentBoard } from '../current-board.ts';
import { findSession } from '../find-session.ts';

export function addTriageCommands(program: Command, { system }: Context): void {
  const named = async (key: string): Promise<Session> => findSession(await currentBoard(system), key);
  const namedOrAll = async (key?: string): Promise<Session[]> =>
    key ? [await named(key)] : (await currentBoard(system)).board.sessions;

  program
    .command('dismiss [key]')
    .description('hide a session until its state next changes')
    .option('--all', 'every session on the board')
    .action(async (key: string | undefined, { all }: { all?: boolean }) => {
      if (Boolean(key) === Boolean(all)) throw wrongUsage('Give dismiss either a key or --all.');
      for (const session of await namedOrAll(key)) dismiss(session, system);
    });

  program
    .command('restore')
    .description('show dismissed sessions again')
    .action(async () => restore((await currentBoard(system)).all, system));

  program
    .command('unread <key>')
    .description('mark a ready session as not yet seen')
    .action(async (key: string) => {
      const session = await named(key);
      if (session.state !== 'ready')
        throw new Failure(
          `Only a ready session can be unread, and this one is in the state ${session.state}.`,
        );
      markUnread(session, system);
    });

  program
    .command('snooze <key> [time]')
    .description('silence a session for a time such as 15m or 2h (default 1h), or "off"')
    .action(async (key: string, time?: string) => {
      const duration = time === undefined ? DEFAULT_SNOOZE_MS : parseSnooze(time);
      snooze(await named(key), duration, system);
    });

  program
    .command('rename <key> [name...]')
    .description('name the project of a session; "" resets it, and no name asks in a dialog')
    .action(async (key: string, words: string[]) => {
      const loaded = await currentBoard(system);
      const session = findSession(loaded, key);
      const question = translator(loaded.board.language)('renamePrompt');
      const name =
        words.length > 0
          ? words.join(' ')
          : await askForText(question, session.alias ?? session.project, system);
      if (name !== undefined) rename(session, name, system);
    });

  program
    .command('clear-errors [key]')
    .description('turn failed sessions back to ready')
    .action(async (key?: string) => clearErrors(await namedOrAll(key), system));
}

function parseSnooze(text: string): number {
  const duration = parseDuration(text.replace(/^off$/i, '0'), 'm');
  if (duration !== undefined) return duration;
  throw wrongUsage(
    `"${text}" is not a time to snooze for; give one such as 15m, 2h or 1d (30d at most), or off.`,
  );
}
