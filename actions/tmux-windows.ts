// Asks tmux for the windows of sessions that nothing else tells apart. A session's environment has only its pane's
// id, which tmux shows nowhere.
import type { LoadedBoard } from '../board/read.ts';
import { excerpt } from '../core/base/text.ts';
import type { Session } from '../core/model/session.ts';
import { paneKey, readTmuxWindows, saveTmuxWindows, tmuxServerOf } from '../core/store/tmux-windows.ts';
import type { Env } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';

/** Windows can be moved and renamed. */
const ASK_EVERY_MS = 60_000;

/** The terminals, by pane, of the sessions in tmux that share their checkout and their title with another. */
function findAlikePanes({ board, evidence, config }: LoadedBoard): Map<string, Env> {
  const isAlike = (one: Session, other: Session): boolean =>
    one !== other && one.root === other.root && (config.HIDE_DETAILS || one.title === other.title);
  const panes = new Map<string, Env>();
  for (const session of board.sessions) {
    const own = evidence.get(session.key);
    // A shared daemon has the environment of whichever terminal began it.
    const pane = own && !own.client && paneKey(own.info.terminal);
    if (pane && board.sessions.some((other) => isAlike(session, other))) panes.set(pane, own.info.terminal);
  }
  return panes;
}

/** Returns whether tmux was asked, in which case the board may have changed. */
export async function updateTmuxWindows(loaded: LoadedBoard, system: System): Promise<boolean> {
  const panes = loaded.board.installed ? [...findAlikePanes(loaded)] : [];
  if (panes.length === 0) return false;
  const at = system.now();
  const known = readTmuxWindows(system.paths);
  const isCurrent = known && Math.abs(at - known.at) < ASK_EVERY_MS;
  if (isCurrent && panes.every(([pane]) => pane in known.windows)) return false;

  const { askTmuxForWindows } = await import('./ask-tmux.ts');
  const byServer = new Map<string | undefined, Map<string, string>>();
  const windows: Record<string, string | null> = {};
  for (const [pane, terminal] of panes) {
    const server = tmuxServerOf(terminal);
    const inServer = byServer.get(server) ?? (await askTmuxForWindows(terminal, system));
    byServer.set(server, inServer);
    windows[pane] = excerpt(inServer.get(terminal.TMUX_PANE ?? ''));
  }
  saveTmuxWindows(system.paths, { at, windows });
  return true;
}
