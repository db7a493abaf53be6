import { isInFront } from '../actions/focus/focus.ts';
import type { LoadedBoard } from '../board/read.ts';
import { needsYou, type Session } from '../core/model/session.ts';
import type { System } from '../core/system/system.ts';
import type { MenuHost } from '../render/menu/hosts.ts';
import { alertMessage } from '../render/alert-message.ts';
import { alertNotification } from '../render/notification.ts';
import { forFrontCheck } from './consent.ts';
import { notify, playSound } from './notify.ts';
import { startProgram } from './program.ts';

/** With more alerts than this, the summary is sent without checking which tab is in front. */
const MOST_CHECKED = 3;

/**
 * Plays the sound, shows the notification and starts the user's program. Returns the sessions that were left out
 * because the user is looking at them.
 */
export async function deliver(
  due: Session[],
  loaded: LoadedBoard,
  menuHost: MenuHost | undefined,
  system: System,
): Promise<Session[]> {
  const { board, config } = loaded;
  const checked = due.length > MOST_CHECKED ? [] : due;
  const checker = forFrontCheck(menuHost, system);
  const inFront = await Promise.all(checked.map((session) => isInFront(session, loaded, checker)));
  const sessions = due.filter((_, index) => !inFront[index]);
  if (sessions.length === 0) return due;
  await Promise.all([
    config.ALERT_SOUNDS && playSound(sessions.some(needsYou) ? 'attention' : 'done', menuHost, system),
    config.ALERT_NOTIFICATIONS && notify(alertNotification(sessions, board, config), menuHost, system),
    config.ALERT_PROGRAM && startProgram(alertMessage(sessions, board, config), system),
  ]);
  return due.filter((_, index) => inFront[index]);
}
