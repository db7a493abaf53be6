import { logFailure } from '../core/store/failure-log.ts';
import { needsYou } from '../core/model/session.ts';
import type { System } from '../core/system/system.ts';
import type { LoadedBoard } from '../board/load.ts';
import type { Host } from '../render/menu/hosts.ts';
import { putOff, readClaims, release, stake } from './sent.ts';
import { covers, currentAlerts, dueAlerts } from './due.ts';

/** Sends whatever alert is due. Never fails the drawing that it is part of. */
export async function alert(loaded: LoadedBoard, host: Host | undefined, system: System): Promise<void> {
  const { board, config } = loaded;
  const { paths } = system;
  if (!board.installed || (!config.ALERT_NOTIFICATIONS && !config.ALERT_SOUNDS)) return;
  try {
    const current = currentAlerts(board, config);
    const claims = readClaims(paths, board.now);
    const standing = new Map(current.map(({ claim }) => [claim.key, claim]));
    for (const sent of [...claims.values()].flat()) {
      const claim = standing.get(sent.key);
      if (!claim || !covers(sent, claim)) release(paths, sent, board.now);
    }

    // Whoever wins the first claim takes them all, so that two runs cannot split one summary.
    const [first, ...others] = dueAlerts(current, claims, board.now);
    if (!first || !stake(paths, first.claim)) return;
    const won = [first, ...others.filter(({ claim }) => stake(paths, claim))];
    const { deliver } = await import('./deliver.ts');
    const inFront = await deliver(
      won.map(({ session }) => session),
      loaded,
      host,
      system,
    );
    // The user may leave that tab without answering.
    for (const { claim, session } of won)
      if (inFront.includes(session) && needsYou(session)) putOff(paths, claim, board.now);
  } catch (error) {
    logFailure(paths, 'alert', error, system.now());
  }
}
