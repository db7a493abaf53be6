// Starts a push in a process of its own, so that no refresh waits for the network.
import type { LoadedBoard } from '../../board/read.ts';
import { needsYou } from '../../core/model/session.ts';
import { isHubPushing, readPushLog } from '../../core/store/pushes.ts';
import { bestEffort } from '../../core/system/files.ts';
import { readHeartbeatAge, touchHeartbeat } from '../../core/system/menu-refresh.ts';
import type { System } from '../../core/system/system.ts';
import type { Alert } from '../due.ts';
import { duePushes } from './due.ts';

const SENDER = 'push';
/** A sender gets this long to start and to record its attempt, before another is started. */
const STARTING_MS = 4000;

export function findDuePushes({ board, config }: LoadedBoard, system: System): Alert[] {
  if (!config.ALERT_PUSH_URL || !board.installed || !board.sessions.some(needsYou)) return [];
  return config.BUSYBAR_HUB && isHubPushing(system)
    ? []
    : duePushes(board, config, readPushLog(system.paths, config.ALERT_PUSH_URL));
}

export function isPushToStart(loaded: LoadedBoard, system: System): boolean {
  return findDuePushes(loaded, system).length > 0 && readHeartbeatAge(SENDER, system) >= STARTING_MS;
}

/** Never throws. */
export function startPushIfDue(loaded: LoadedBoard, system: System): void {
  const { paths, env, now, spawnDetached } = system;
  bestEffort(() => {
    if (!isPushToStart(loaded, system)) return;
    touchHeartbeat(paths, SENDER, now());
    spawnDetached([paths.launcher, 'send-alert', 'push'], env);
  });
}
