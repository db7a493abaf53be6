import { type Command, Option } from 'commander';
import { fromHooks } from '../../board/history/endings.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { Failure, wrongUsage } from '../../core/base/errors.ts';
import { parseDuration } from '../../core/base/parse-duration.ts';
import { sessionFromSummary } from '../../core/model/remembered-row.ts';
import { LOCAL } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import type { State } from '../../core/model/states.ts';
import { type Goal, GOALS, PROMPT_LAG_MS, reachedAt, type Wait } from '../../core/model/wait.ts';
import type { System } from '../../core/system/system.ts';
import type { Context } from '../context.ts';
import { addSessionArgument } from '../sessions/arguments.ts';
import { findSession, lookUpSession } from '../sessions/find.ts';

export function addWaitCommand(program: Command, { system, terminal }: Context): void {
  addSessionArgument(program.command('wait'))
    .description('wait until a session is done or needs you, and print its state')
    .addOption(new Option('--for <goal>', 'only one of the two').choices(GOALS))
    .option('--timeout <time>', 'give up after a time such as 90s or 10m')
    .action(async (_, options: { for?: Goal; timeout?: string }, { args }: Command) => {
      const limit = options.timeout === undefined ? Infinity : parseDuration(options.timeout, 's');
      if (limit === undefined)
        throw wrongUsage(`"${options.timeout}" is not a time`, 'give one such as 90s or 10m');
      terminal.write(`${await waitFor(args.join(' '), options.for, system.now() + limit, system)}\n`);
    });
}

async function waitFor(
  given: string,
  goal: Goal | undefined,
  deadline: number,
  system: System,
): Promise<State> {
  const { followBoard } = await import('../../plugin/follow.ts');
  let wait: Wait | undefined;
  // A session that has just been started, or sent its first prompt, may have no row yet.
  const appearsBy = Math.min(deadline, system.now() + PROMPT_LAG_MS.local);
  let wakesAt = appearsBy;
  for await (const loaded of followBoard(system, { wakesAt: () => wakesAt, needsOnlyStates: true })) {
    const { now } = loaded.board;
    if (!wait && now < appearsBy && !lookUpSession(loaded, given)) continue;
    wait ??= { goal, first: findSession(loaded, given), beganAt: now };
    const { key } = wait.first;
    const live = loaded.all.find((session) => session.key === key);
    const session = live ?? findLastResult(wait, loaded);
    const overAt = session ? reachedAt(wait, session) : Infinity;
    if (session && overAt <= (live ? now : wait.beganAt)) return session.state;
    if (!live) break;
    if (now >= deadline) {
      const caveat =
        overAt < Infinity ? ', which it had before the wait and which counts only after a few seconds' : '';
      throw new Failure(`The time is up, and the session's state is ${live.state}${caveat}.`);
    }
    wakesAt = Math.min(deadline, overAt);
  }
  const isGuest = wait?.first.origin !== LOCAL;
  throw new Failure(`The session has ended${isGuest ? ', or its machine is out of reach' : ''}.`);
}

/** A run such as `claude -p` ends the moment that it is done, so that only its hooks tell of its result. */
function findLastResult({ first }: Wait, { upkeep, board }: LoadedBoard): Session | undefined {
  const stored = upkeep.eventLog.folders.find(({ key }) => key === first.key)?.sessions[0];
  const summary = stored && fromHooks(stored, board.now).summary;
  const isResult = summary?.reason === 'done' || summary?.state === 'error';
  return isResult && summary.since > first.since ? sessionFromSummary(summary) : undefined;
}
