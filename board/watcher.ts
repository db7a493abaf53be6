// Tells a long-running process when to read the board again: when a source changes, and seldom otherwise.
import { type FSWatcher, watch } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { hasCode } from '../core/base/errors.ts';
import { serialQueue } from '../core/base/queue.ts';
import { openWakeup } from '../core/base/wakeup.ts';
import { memoryCache } from '../core/system/cache.ts';
import { bestEffort, listDir, statOf } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';
import { type LoadedBoard, readBoard } from './read.ts';

/** Processes are polled, because an agent that is killed changes no file. */
const CHECK_PROCESSES_EVERY_MS = 800;
/**
 * Some state rules depend on the time that has passed since an event, so after a change the board is read
 * again, at intervals that start at this and double.
 */
const FIRST_PAUSE_MS = 400;
const SHORTEST_COOLDOWN_MS = 50;
/**
 * The pause after a read, as a multiple of the time that the read took. However fast files change, reading
 * then uses at most about a fifth of a core.
 */
const COOLDOWN_FACTOR = 4;

export interface BoardWatcher {
  /** Reads the board, and updates the set of watched files. */
  read: () => Promise<LoadedBoard>;
  /** Waits until the board may have changed. Only one caller may wait at a time. */
  changed: (longestMs: number) => Promise<void>;
  /** Ends the wait in `changed`. */
  wake: () => void;
  close: () => void;
}

function listSources({ agentSources }: LoadedBoard, { paths }: System): string[] {
  const { home, sessions, marks, aliases, deliveries, figures, meters, bridge } = paths;
  const eventFolders = listDir(sessions).map((key) => `${sessions}/${key}`);
  return [
    home,
    sessions,
    marks,
    aliases,
    deliveries,
    figures,
    meters,
    bridge,
    ...eventFolders,
    ...agentSources,
  ];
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
  const wakeup = openWakeup();
  const watchers = new Map<string, { inode: number; watcher: FSWatcher }>();
  let pids: number[] = [];
  let cooldownUntil = 0;
  let pauseMs = FIRST_PAUSE_MS;
  let isClosed = false;
  const enqueue = serialQueue();

  function wake(): void {
    pauseMs = FIRST_PAUSE_MS;
    wakeup.raise();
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
      // A change to a file that cannot be watched is still found by the next periodic read.
      bestEffort(() => {
        watchers.set(file, { inode, watcher: watch(file, { persistent: false }, wake).on('error', wake) });
        // The file may have changed between the read and the start of the watch.
        wake();
      });
    }
  }

  async function read(): Promise<LoadedBoard> {
    const start = performance.now();
    const loaded = await readBoard(system, cache);
    pids = [...loaded.evidence.values()].flatMap(({ info }) => info.pid ?? []).filter((pid) => !isGone(pid));
    if (!isClosed) bestEffort(() => watchOnly(new Set(listSources(loaded, system))));
    const end = performance.now();
    cooldownUntil = end + Math.min(1000, Math.max(SHORTEST_COOLDOWN_MS, (end - start) * COOLDOWN_FACTOR));
    return loaded;
  }

  const processTimer = setInterval(() => {
    if (pids.some(isGone)) wake();
  }, CHECK_PROCESSES_EVERY_MS).unref();
  return {
    read: () => enqueue(read),
    async changed(longestMs) {
      const waitMs = Math.min(longestMs, pauseMs);
      pauseMs = waitMs * 2;
      await wakeup.wait(waitMs);
      if (!isClosed && cooldownUntil > performance.now()) await delay(cooldownUntil - performance.now());
    },
    wake,
    close() {
      isClosed = true;
      clearInterval(processTimer);
      watchOnly(new Set());
      wakeup.raise();
    },
  };
}
