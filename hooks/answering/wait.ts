// Waits for the reply to one request. An agent seldom ends a hook whose dialog was answered in the terminal, and
// never after a kill, so the wait ends by itself then.
import { existsSync, watch } from 'node:fs';
import { openWakeup } from '../../core/base/wakeup.ts';
import { announceChange } from '../../core/daemon/changes.ts';
import { SETTLING_MS } from '../../core/model/decided-requests.ts';
import { readRoute, removeRoute } from '../../core/store/answer-routes.ts';
import { takeReply } from '../../core/store/replies.ts';
import { requestFile } from '../../core/store/requests.ts';
import { bestEffort, statOf } from '../../core/system/files.ts';
import { mayBeRunning, takePidFile } from '../../core/system/pid-file.ts';
import { isSurelyRunning } from '../../core/system/processes.ts';
import { processExists } from '../../core/system/ps.ts';
import type { System } from '../../core/system/system.ts';

const LOOK_EVERY_MS = 1000;

/** Returns undefined if the request is decided elsewhere, its agent goes, or `signal` aborts. */
export async function waitForReply(
  id: string,
  system: System,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { paths } = system;
  const waiting = readRoute(paths, id)?.waiting;
  if (!waiting) return undefined;
  const wakeup = openWakeup();
  const stopWatching = new AbortController();
  signal.addEventListener('abort', wakeup.raise);
  // Without the watch, as when the system has no more to give, a reply is found at the next look.
  bestEffort(() =>
    watch(paths.requests, { signal: stopWatching.signal }, wakeup.raise).on('error', wakeup.raise),
  );

  // The refresh deletes both files of a decided request, which may have been just before the route was saved.
  const ownFiles = [requestFile(paths, id), requestFile(paths, id, 'route')];
  const refreshIfDue = openFallbackRefresh(waiting.files, system);
  const pidFile = takePidFile(requestFile(paths, id, 'waiter'), system);
  announceChange(paths);
  try {
    while (!signal.aborted && ownFiles.every(existsSync) && isRunning(waiting.pid, system)) {
      const reply = takeReply(paths, id);
      if (reply !== undefined) return reply;
      refreshIfDue();
      await wakeup.wait(LOOK_EVERY_MS);
    }
    return undefined;
  } finally {
    stopWatching.abort();
    removeRoute(paths, id);
    pidFile.release();
  }
}

/** Neither check starts a process. Only the first tells a zombie from a process that runs. */
function isRunning(pid: number, system: System): boolean {
  if (system.platform !== 'linux') return processExists(pid);
  return isSurelyRunning(pid) || system.findProcesses([pid]).has(pid);
}

/**
 * Whether a request is decided is for the board's rules to say, and loading them would take this process over its
 * memory budget. The daemon applies them at every change. Without it, this has a command do so after a change.
 */
function openFallbackRefresh(files: string[], system: System): () => void {
  const { paths, env, ticks } = system;
  let last = { stamps: '', changedAt: 0 };
  let refreshedAt = ticks();
  return () => {
    if (existsSync(paths.daemon) && mayBeRunning(paths.daemon)) return;
    const stamps = files.map((file) => statOf(file)?.mtimeMs).join();
    if (stamps !== last.stamps) last = { stamps, changedAt: ticks() };
    const hasCoveredChange = refreshedAt >= last.changedAt + SETTLING_MS;
    if (hasCoveredChange || ticks() - refreshedAt < SETTLING_MS) return;
    refreshedAt = ticks();
    system.spawnDetached([paths.launcher, 'status'], env);
  };
}
