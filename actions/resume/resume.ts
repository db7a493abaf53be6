// Opens ended sessions again, each in a window of its own.
import { type LoadedBoard, readBoard } from '../../board/read.ts';
import { Failure, isFailure } from '../../core/base/errors.ts';
import { shellQuote } from '../../core/base/shell-quote.ts';
import { joined, oneLine } from '../../core/base/text.ts';
import type { Session } from '../../core/model/session.ts';
import { setMark } from '../../core/store/marks.ts';
import { hasDesktop } from '../../core/system/desktop.ts';
import { withLock } from '../../core/system/lock.ts';
import type { System } from '../../core/system/system.ts';
import type { ActionResult } from '../action.ts';
import { openInTerminal, runOpeningSteps } from '../focus/focus.ts';
import { countOf } from '../triage.ts';
import { cautionFor, commandLineOf, launchFor } from './launch.ts';
import { OPENING, refusalFor } from './refusals.ts';
import { type OpenedWindow, openWindowFor } from './window.ts';

interface Resumed {
  /** What was opened. It is empty if nothing was. */
  notice: string;
  /** A sentence for each session that could not be opened. */
  refusals: string[];
}

/** For a surface that shows one message. */
export async function resumeAsAction(sessions: Session[], system: System): Promise<ActionResult> {
  const { notice, refusals } = await resume(sessions, system);
  return refusals.length > 0 ? { warning: joined(' ', [notice, ...refusals]) } : { notice };
}

/** One session that cannot be resumed does not hold up the others. */
export function resume(sessions: Session[], system: System): Promise<Resumed> {
  // The board is read under the lock, so that a second click finds what the first has opened.
  return withLock('desk', system, async () => {
    const loaded = await readBoard(system);
    const closed = sessions.filter(({ key }) => loaded.board.ended.some((ended) => ended.key === key));
    if (closed.length === 0)
      return { notice: '', refusals: sessions.map((session) => refusalFor(session, OPENING)) };
    const { results, refusals } = await tryEach(closed, async (session) => ({
      session,
      window: await reopen(session, loaded, system),
    }));
    const windows = results.map(({ window }) => window);
    const notice = joined(' ', [
      windows.length > 0 && `Resumed ${countOf(windows)}.`,
      ...new Set(results.map(({ session }) => cautionFor(session))),
      ...(await attachTo(windows, loaded, system)),
    ]);
    return { notice, refusals };
  });
}

/** The command lines that resuming would run, as the notice. */
export async function dryRun(
  sessions: Session[],
  { launches }: LoadedBoard,
  system: System,
): Promise<Resumed> {
  const { results, refusals } = await tryEach(sessions, (session) =>
    oneLine(commandLineOf(launchFor(session, launches.get(session.key), system))),
  );
  return { notice: results.join('\n'), refusals };
}

async function tryEach<T>(
  sessions: Session[],
  attempt: (session: Session) => T | Promise<T>,
): Promise<{ results: T[]; refusals: string[] }> {
  const results: T[] = [];
  const refusals: string[] = [];
  for (const session of sessions) {
    try {
      results.push(await attempt(session));
    } catch (error) {
      if (!isFailure(error)) throw error;
      refusals.push(refusalFor(session, error.what));
    }
  }
  return { results, refusals };
}

async function reopen(session: Session, loaded: LoadedBoard, system: System): Promise<OpenedWindow> {
  const { key, state } = session;
  const facts = loaded.launches.get(key);
  const launch = launchFor(session, facts, system);
  const { result: window, warning } = await runOpeningSteps(
    launch.dir,
    (settings) => openWindowFor(launch, terminalOf(key, loaded), hasDesktop(system), settings),
    loaded,
    system,
  );
  if (window === null)
    throw new Failure(
      joined(' ', [warning, `no terminal could be opened, so run "${commandLineOf(launch)}" in one`]),
    );
  // A terminal that has not answered in time may yet open its window, so it is not asked again at once.
  setMark(system.paths, key, 'resumed', { at: system.now(), state });
  if (!window) throw new Failure('the terminal did not answer in time, though its window may still open');
  return window;
}

/** A session in an agent's shared daemon has no terminal on record, and goes where the others were. */
function terminalOf(key: string, { launches }: LoadedBoard): Record<string, string> {
  const candidates = [launches.get(key), ...launches.values()];
  return candidates.map((facts) => facts?.terminal ?? {}).find((env) => Object.keys(env).length > 0) ?? {};
}

/** Opens a terminal on each tmux server that has none, or else returns a sentence that says how to attach. */
async function attachTo(windows: OpenedWindow[], loaded: LoadedBoard, system: System): Promise<string[]> {
  if (system.env.TMUX) return [];
  const commands = new Map(
    windows.flatMap(({ attach }) => (attach ? [[attach.map(shellQuote).join(' '), attach]] : [])),
  );
  const advice: string[] = [];
  for (const [commandLine, argv] of commands) {
    const launch = { dir: system.paths.userHome, argv };
    const isShown = hasDesktop(system) && (await openInTerminal(launch, loaded, system)).shown;
    if (!isShown) advice.push(`Run "${commandLine}" to get there.`);
  }
  return advice;
}
