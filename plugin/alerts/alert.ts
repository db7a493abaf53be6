import { logFailure } from '../../core/failure-log.ts';
import type { System } from '../../core/system.ts';
import type { LoadedBoard } from '../../hooks/load-board.ts';
import type { Host } from '../../render/hosts.ts';
import { readClaims, release, stake } from './claims.ts';
import { covers, currentAlerts, dueAlerts } from './due.ts';

/** Sends whatever alert is due. Never fails the drawing that it is part of. */
export async function alert(loaded: LoadedBoard, host: Host | undefined, system: System): Promise<void> {
  const { board, config } = loaded;
  const { paths } = system;
  if (!board.installed || (!config.ALERT_NOTIFICATIONS && !config.ALERT_SOUNDS)) return;
  try {
    const current = currentAlerts(board, config);
    const claims = readClaims(paths);
    const standing = new Map(current.map(({ claim }) => [claim.key, claim]));
    for (const sent of [...claims.values()].flat()) {
      const claim = standing.get(sent.key);
      if (!claim || !covers(sent, claim)) release(paths, sent, board.now);
    }

    // Whoever wins the first claim takes them all, so that two runs cannot split one summary.
    const [first, ...others] = dueAlerts(current, claims, board.now);
    if (!first || !stake(paths, first.claim)) return;
    const sessions = [first, ...others.filter(({ claim }) => stake(paths, claim))].map(
      ({ session }) => session,
    );
    await (await import('./deliver.ts')).deliver(sessions, loaded, host, system);
  } catch (error) {
    logFailure(paths, 'alert', error, system.now());
  }
}
