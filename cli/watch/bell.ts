// The live board's alerts where no notification would reach the user: the terminal's bell and its title.
import { type AlertId, currentAlerts, dueAlerts } from '../../alerts/due.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { hasDesktop } from '../../core/system/desktop.ts';
import type { System } from '../../core/system/system.ts';
import { menuBarText } from '../../render/menu-bar-text.ts';

export const SAVE_TITLE = '\x1b[22;2t';
export const RESTORE_TITLE = '\x1b[23;2t';
const BELL = '\x07';

interface Bell {
  /** What to write to the terminal for this board, which is usually nothing. */
  next: (loaded: LoadedBoard) => string;
}

export async function lacksNotifications(system: System): Promise<boolean> {
  if (!hasDesktop(system)) return true;
  return system.platform !== 'darwin' && !(await system.run({ argv: ['notify-send', '--version'] })).ok;
}

/** The bell keeps its own record of alerts, since another process may have sent them to a screen that nobody sees. */
export function openBell(first: LoadedBoard): Bell {
  const rung = new Map<string, AlertId[]>(
    currentAlerts(first.board, first.config).map(({ id }) => [id.key, [id]]),
  );
  let shownTitle = '';
  return {
    next({ board, config }) {
      const due = dueAlerts(currentAlerts(board, config), rung, board.now);
      for (const { id } of due) rung.set(id.key, [id]);
      for (const key of rung.keys())
        if (!board.sessions.some((session) => session.key === key)) rung.delete(key);
      const rings = due.length > 0 && (config.ALERT_NOTIFICATIONS || config.ALERT_SOUNDS);
      // The title has only counts: a session's name in it would make this window look like that session's.
      const title = `${menuBarText(board, config)} claudebar`;
      const setTitle = title === shownTitle ? '' : `\x1b]2;${title}\x1b\\`;
      shownTitle = title;
      return setTitle + (rings ? BELL : '');
    },
  };
}
