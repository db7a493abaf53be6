// The board each time that it may have changed, for a command that stays running. It sleeps until the system reports
// a change to one of the board's sources.
import type { LoadedBoard } from '../board/read.ts';
import { openBoardWatcher, type WatchOptions } from '../board/watcher.ts';
import { bestEffort } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';
import { refresh } from './refresh.ts';

interface FollowOptions extends WatchOptions {
  until?: AbortSignal;
  /** Asked after each board: the time at which another is wanted even if nothing changes. */
  wakesAt?: () => number;
}

const LONGEST_TIMER_MS = 3_600_000;

export async function* followBoard(
  system: System,
  { until, wakesAt, ...watchOptions }: FollowOptions,
): AsyncGenerator<LoadedBoard> {
  const watcher = openBoardWatcher(system, watchOptions);
  let timer: NodeJS.Timeout | undefined;
  until?.addEventListener('abort', watcher.wake);
  try {
    for (watcher.wake(); !until?.aborted; await watcher.wait()) {
      if (!watcher.isReadDue()) continue;
      // Listing the bridge has it watched, for the import.
      bestEffort(() => watcher.sources.listDir(system.paths.bridge));
      yield await refresh('follower', system, { read: watcher.read });
      clearTimeout(timer);
      if (wakesAt) timer = setTimeout(watcher.wake, Math.min(wakesAt() - system.now() + 1, LONGEST_TIMER_MS));
    }
  } finally {
    clearTimeout(timer);
    watcher.close();
  }
}
