import type { Command } from 'commander';
import { OPEN_ALREADY, OPENING, refusalFor } from '../../actions/resume/refusals.ts';
import { forget } from '../../actions/triage.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { Failure, wrongUsage } from '../../core/base/errors.ts';
import type { Config } from '../../core/config/settings.ts';
import { wereOpen } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { refresh } from '../../plugin/refresh.ts';
import { renderEnded } from '../../render/terminal/board.ts';
import type { Context } from '../context.ts';
import { showResult, withFailureNotification } from '../notifier.ts';
import { addSessionArgument } from '../sessions/arguments.ts';
import { endedSessions, lookUpSession } from '../sessions/find.ts';

interface Options {
  all?: boolean;
  dryRun?: boolean;
  forget?: boolean;
}

export function addResumeCommand(program: Command, context: Context): void {
  addSessionArgument(program.command('resume'), 'optional')
    .description('open an ended session again; with no session, list those that can be')
    .option('--all', 'every session that was open when its terminal or the machine went down')
    .option('--dry-run', 'print the commands, and open nothing')
    .option('--forget', 'take it off the list instead')
    .action((_, options: Options, { args }: Command) =>
      withFailureNotification(context, () => run(args.join(' '), options, context)),
    );
}

async function run(given: string, options: Options, context: Context): Promise<void> {
  const { system, terminal } = context;
  const isListing = given === '' && !options.all;
  if ((given !== '' && options.all) || (isListing && options.forget))
    throw wrongUsage('Give resume either a session or --all.');
  if (options.dryRun && options.forget) throw wrongUsage('--dry-run does not go with --forget.');
  const loaded = await refresh('command', system);
  const { board, config } = loaded;
  if (isListing)
    return terminal.write(renderEnded(board, config, terminal.screen) || 'No session can be resumed.\n');

  const sessions = options.all ? wereOpen(board) : [findEnded(loaded, given)];
  if (sessions.length === 0)
    return terminal.write('No session was left open. claudebar resume lists the recent ones.\n');
  if (options.forget) return terminal.write(`${forget(sessions, system).notice}\n`);
  const { dryRun, resume } = await import('../../actions/resume/resume.ts');
  const { notice, refusals } = await (options.dryRun
    ? dryRun(sessions, loaded, system)
    : resume(sessions, system));
  if (!options.dryRun) await showResult({ notice }, config, context);
  else if (notice) terminal.write(`${notice}\n`);
  await failWith(refusals, config, context);
}

/** Each refusal gets a line of its own. */
async function failWith(refusals: string[], config: Config, context: Context): Promise<void> {
  for (const warning of refusals.slice(0, -1)) await showResult({ warning }, config, context);
  const last = refusals.at(-1);
  if (last) throw new Failure(last);
}

function findEnded(loaded: LoadedBoard, given: string): Session {
  const ended = lookUpSession(endedSessions(loaded), given);
  if (ended) return ended;
  const open = lookUpSession({ ...loaded, all: [...loaded.all, ...loaded.reopened] }, given);
  if (open) throw new Failure(refusalFor(open, open.ended ? OPENING : OPEN_ALREADY));
  throw new Failure(`No ended session matches "${given}"`, 'claudebar resume lists them');
}
