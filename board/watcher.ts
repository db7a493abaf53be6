// The board for a process that stays running: it is read again when one of its sources changes, and seldom otherwise.
import { type FSWatcher, watch } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { memoryCache } from '../core/system/cache.ts';
import { hasCode } from '../core/base/errors.ts';
import { listDir, statOf, tidy } from '../core/system/files.ts';
import { configDirsOf } from '../core/store/manifest.ts';
import { openSignal } from '../core/base/wakeup.ts';
import type { System } from '../core/system/system.ts';
import { defaultConfigDir } from '../hooks/claude/config-dirs.ts';
import { registryDir } from '../hooks/claude/registry.ts';
import { loadBoard, type LoadedBoard } from './load.ts';

/** A killed agent changes no file. */
const CHECK_PROCESSES_EVERY_MS = 800;
/** Some rules wait a while for a second signal, so a change is looked at again, after pauses that double. */
const FIRST_PAUSE_MS = 400;
const SHORTEST_REST_MS = 50;
/** However fast files change, reading them takes at most about a fifth of a core. */
const REST_PER_LOOK = 4;

export interface Lookout {
  /** The board as it is now. */
  look: () => Promise<LoadedBoard>;
  /** Waits until the board may have changed. For one waiter at a time. */
  changed: (longestMs: number) => Promise<void>;
  /** Ends that wait. */
  poke: () => void;
  close: () => void;
}

function sourcesOf({ evidence, manifest }: LoadedBoard, system: System): string[] {
  const { home, sessions, marks, names, guests, gauges, meters, bridge } = system.paths;
  const facts = [...evidence.values()].map((known) => known.facts);
  const configDirs = [defaultConfigDir(system), ...configDirsOf(manifest, 'claude')];
  return [
    home,
    sessions,
    marks,
    names,
    guests,
    gauges,
    meters,
    bridge,
    ...configDirs.map(registryDir),
    ...listDir(sessions).map((key) => `${sessions}/${key}`),
    ...facts.flatMap(({ transcript, configDir }) =>
      [transcript ?? [], configDir ? registryDir(configDir) : []].flat(),
    ),
  ];
}

function isGone(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'ESRCH');
  }
}

export function openLookout(system: System): Lookout {
  const cache = memoryCache();
  const signal = openSignal();
  const watchers = new Map<string, { inode: number; watcher: FSWatcher }>();
  let pids: number[] = [];
  let restUntil = 0;
  let pauseMs = FIRST_PAUSE_MS;
  let isClosed = false;
  let queue: Promise<unknown> = Promise.resolve();

  function poke(): void {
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
      tidy(() => {
        watchers.set(file, { inode, watcher: watch(file, { persistent: false }, poke).on('error', poke) });
        // It may have changed between the reading and now.
        poke();
      });
    }
  }

  async function read(): Promise<LoadedBoard> {
    const start = performance.now();
    const loaded = await loadBoard(system, cache);
    pids = [...loaded.evidence.values()]
      .flatMap(({ facts }) => facts.pid ?? [])
      .filter((pid) => !isGone(pid));
    if (!isClosed) tidy(() => watchOnly(new Set(sourcesOf(loaded, system))));
    const end = performance.now();
    restUntil = end + Math.min(1000, Math.max(SHORTEST_REST_MS, (end - start) * REST_PER_LOOK));
    return loaded;
  }

  const checker = setInterval(() => pids.some(isGone) && poke(), CHECK_PROCESSES_EVERY_MS).unref();
  return {
    look: () => (queue = queue.then(read, read)),
    async changed(longestMs) {
      const waitMs = Math.min(longestMs, pauseMs);
      pauseMs = waitMs * 2;
      await signal.wait(waitMs);
      if (!isClosed && restUntil > performance.now()) await delay(restUntil - performance.now());
    },
    poke,
    close() {
      isClosed = true;
      clearInterval(checker);
      watchOnly(new Set());
      signal.raise();
    },
  };
}
