import type { LoadedBoard } from '../board/read.ts';
import { needsYou } from '../core/model/session.ts';
import { logFailure } from '../core/store/failure-log.ts';
import type { System } from '../core/system/system.ts';
import type { MenuHost } from '../render/menu/hosts.ts';
import { type Alert, currentAlerts, dueAlerts, outdatedAlerts } from './due.ts';
import { defer, forgetSent, markSent, readSent } from './sent.ts';

/** Returns the alerts that are due, and forgets the sent ones that no longer apply. */
export function findDueAlerts({ board, config, all }: LoadedBoard, { paths }: System): Alert[] {
  if (!board.installed || !(config.ALERT_NOTIFICATIONS || config.ALERT_SOUNDS || config.ALERT_PROGRAM))
    return [];
  const sentAlerts = readSent(paths, board.now);
  for (const sent of outdatedAlerts(sentAlerts, all)) forgetSent(paths, sent, board.now);
  return dueAlerts(currentAlerts(board, config), sentAlerts, board.now);
}

/** Sends the alerts that are due. A failure is logged, so that it never fails the refresh. */
export async function sendDueAlerts(
  loaded: LoadedBoard,
  menuHost: MenuHost | undefined,
  system: System,
): Promise<void> {
  const { board } = loaded;
  const { paths } = system;
  try {
    // Only the run that marks the first alert as sent goes on to the others, so that two overlapping runs
    // cannot split one summary notification between them.
    const [first, ...others] = findDueAlerts(loaded, system);
    if (!first || !markSent(paths, first.id)) return;
    const toSend = [first, ...others.filter(({ id }) => markSent(paths, id))];
    const { deliver } = await import('./deliver.ts');
    const inFront = await deliver(
      toSend.map(({ session }) => session),
      loaded,
      menuHost,
      system,
    );
    // An alert for the tab in front is retried later, since the user may leave the tab without answering.
    for (const { id, session } of toSend)
      if (inFront.includes(session) && needsYou(session)) defer(paths, id, board.now);
  } catch (error) {
    logFailure(paths, 'alert', error, system.now());
  }
}
