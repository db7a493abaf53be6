// The board for a process that stays running: it is read again when one of its sources changes, and seldom otherwise.
import { type FSWatcher, watch } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { hasCode } from '../core/base/errors.ts';
import { serialQueue } from '../core/base/queue.ts';
import { openWakeup } from '../core/base/wakeup.ts';
import { memoryCache } from '../core/system/cache.ts';
import { bestEffort, listDir, statOf } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';
import { type LoadedBoard, readBoard } from './read.ts';

/** A killed agent changes no file. */
const CHECK_PROCESSES_EVERY_MS = 800;
/** Some rules wait a while for a second signal, so a change is looked at again, after pauses that double. */
const FIRST_PAUSE_MS = 400;
const SHORTEST_REST_MS = 50;
/** However fast files change, reading them takes at most about a fifth of a core. */
const REST_PER_LOOK = 4;

export interface BoardWatcher {
  /** The board as it is now. */
  read: () => Promise<LoadedBoard>;
  /** Waits until the board may have changed. For one waiter at a time. */
  changed: (longestMs: number) => Promise<void>;
  /** Ends that wait. */
  wake: () => void;
  close: () => void;
}

function sourcesOf({ agentSources }: LoadedBoard, { paths }: System): string[] {
  const { home, sessions, marks, names, guests, figures, meters, bridge } = paths;
  const eventFolders = listDir(sessions).map((key) => `${sessions}/${key}`);
  return [home, sessions, marks, names, guests, figures, meters, bridge, ...eventFolders, ...agentSources];
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

export function openBoardWatcher(system: System): BoardWatcher {
  const cache = memoryCache();
  const signal = openWakeup();
  const watchers = new Map<string, { inode: number; watcher: FSWatcher }>();
  let pids: number[] = [];
  let restUntil = 0;
  let pauseMs = FIRST_PAUSE_MS;
  let isClosed = false;
  const enqueue = serialQueue();

  function wake(): void {
    pauseMs = FIRST_PAUSE_MS;
    signal.raise();
  }

  function watchOnly(files: Set<string>): void {
    const inodes = new Map([...files].map((file) => [file, statOf(file)?.ino]));
    for (const [file, { inode, watcher }] of watchers) {
      if (inodes.get(file) === inode) continue;
      watcher.close();
      watchers.delete(file);
    }
    for (const [file, inode] of inodes) {
      if (inode === undefined || watchers.has(file)) continue;
      // What cannot be watched is still seen at the next regular look.
      bestEffort(() => {
        watchers.set(file, { inode, watcher: watch(file, { persistent: false }, wake).on('error', wake) });
        // It may have changed between the reading and now.
        wake();
      });
    }
  }

  async function read(): Promise<LoadedBoard> {
    const start = performance.now();
    const loaded = await readBoard(system, cache);
    pids = [...loaded.evidence.values()].flatMap(({ info }) => info.pid ?? []).filter((pid) => !isGone(pid));
    if (!isClosed) bestEffort(() => watchOnly(new Set(sourcesOf(loaded, system))));
    const end = performance.now();
    restUntil = end + Math.min(1000, Math.max(SHORTEST_REST_MS, (end - start) * REST_PER_LOOK));
    return loaded;
  }

  const checker = setInterval(() => pids.some(isGone) && wake(), CHECK_PROCESSES_EVERY_MS).unref();
  return {
    read: () => enqueue(read),
    async changed(longestMs) {
      const waitMs = Math.min(longestMs, pauseMs);
      pauseMs = waitMs * 2;
      await signal.wait(waitMs);
      if (!isClosed && restUntil > performance.now()) await delay(restUntil - performance.now());
    },
    wake,
    close() {
      isClosed = true;
      clearInterval(checker);
      watchOnly(new Set());
      signal.raise();
    },
  };
}
