// Notices that the user has gone to a finished session where the board's own read cannot: in tmux, and in the
// terminal of a session that runs under a shared daemon.
import type { LoadedBoard } from '../../board/read.ts';
import { isVisit, type Session, visitsCountFrom } from '../../core/model/session.ts';
import { tmuxServerOf } from '../../core/store/tmux-windows.ts';
import type { System } from '../../core/system/system.ts';
import { readLastInputTime } from '../../core/system/tty.ts';
import { markSeen } from '../triage.ts';
import { type Lookup, readNotes, saveNotes, type TmuxCheck } from './notes.ts';
import { isPaneVisited } from './tmux-rules.ts';

/** Asking tmux starts a process, so it is asked often only while somebody types in it. */
const CHECK_EVERY_MS = { whileTyping: 2000, otherwise: 15_000 };
/** Longer than the eight seconds for which Linux may leave a tty's time unchanged. */
const TYPING_MS = 10_000;

interface Unseen extends Pick<Lookup, 'tty' | 'terminal'> {
  session: Session;
  /** The time from which a visit counts. */
  from: number;
}

function listUnseen({ board, evidence }: LoadedBoard, system: System): Unseen[] {
  const now = system.now();
  return board.sessions.flatMap((session): Unseen[] => {
    const { key, since, unseenSince } = session;
    const own = unseenSince !== null && evidence.get(key);
    const from = visitsCountFrom(since, unseenSince ?? since);
    if (!own || now < from) return [];
    if (!own.client) return own.input ? [{ session, from, terminal: own.info.terminal }] : [];
    const { tty, terminal } = readNotes('lookups', system.paths)[key] ?? {};
    return [{ session, from, tty, terminal }];
  });
}

function isCheckDue(last: TmuxCheck | undefined, inServer: Unseen[], now: number): boolean {
  if (!last || inServer.some(({ from }) => from > last.at)) return true;
  const age = Math.abs(now - last.at);
  if (age < CHECK_EVERY_MS.whileTyping) return false;
  const hasNewInput = (tty: string): boolean => readLastInputTime(tty) > last.at - TYPING_MS;
  return age >= CHECK_EVERY_MS.otherwise || last.viewers.some(({ tty }) => hasNewInput(tty));
}

async function findVisitedInTmux(unseen: Unseen[], system: System): Promise<Unseen[]> {
  const servers = [...new Set(unseen.flatMap((one) => tmuxServerOf(one.terminal) ?? []))];
  if (servers.length === 0) return [];
  const checks = readNotes('tmux-checks', system.paths);
  const visited: Unseen[] = [];
  for (const server of servers) {
    const inServer = unseen.filter((one) => tmuxServerOf(one.terminal) === server);
    const earlier = checks[server];
    const at = system.now();
    if (!isCheckDue(earlier, inServer, at)) continue;
    const { askTmuxForViewers } = await import('../ask-tmux.ts');
    const check = { at, viewers: await askTmuxForViewers(inServer[0]?.terminal ?? {}, system) };
    checks[server] = check;
    const inUse = Object.entries(checks).filter(([name]) => servers.includes(name));
    saveNotes('tmux-checks', Object.fromEntries(inUse), system.paths);
    visited.push(
      ...inServer.filter(({ terminal, from }) =>
        isPaneVisited(terminal?.TMUX_PANE ?? '', from, check, earlier),
      ),
    );
  }
  return visited;
}

/** Marks as seen each session that the user has gone to, and returns whether there was any. */
export async function checkArrivals(loaded: LoadedBoard, system: System): Promise<boolean> {
  const unseen = loaded.board.installed ? listUnseen(loaded, system) : [];
  const typedIn = unseen.filter(({ tty, session }) => isVisit(readLastInputTime(tty), session, system.now()));
  const visited = [...typedIn, ...(await findVisitedInTmux(unseen, system))];
  for (const { session } of visited) markSeen(session, system, loaded.board.now);
  return visited.length > 0;
}
