// Polls for the changes that write no file: an agent's process that ends, stops or continues, input in the
// terminal of an unseen session, and a new program in a terminal, which may be an agent at a start-up dialog.
import type { Cache } from '../core/system/cache.ts';
import { isSurelyRunning } from '../core/system/processes.ts';
import type { System } from '../core/system/system.ts';
import { readLastInputTime } from '../core/system/tty.ts';
import type { LoadedBoard } from './read.ts';

const LIST_TERMINALS_EVERY_MS = 2000;

interface ProcessWatcher {
  /** Watches the processes of a board that has just been read. */
  follow: (loaded: LoadedBoard) => void;
  reset: () => void;
  hasChanged: () => boolean;
  hasNewTerminalProcess: () => boolean;
}

export function openProcessWatcher(system: System, cache: Cache): ProcessWatcher {
  const pids = new Set<number>();
  /** Whether a process was stopped, for the sessions whose state that decides. It costs more to check. */
  const wasStopped = new Map<number, boolean>();
  /** The time of the last input, by the tty of each unseen session. */
  const inputTimes = new Map<string, number>();
  let inTerminals = { at: 0, pids: new Set<number>() };

  function hasSessionProcessChanged(): boolean {
    const doubtful = [...pids].filter((pid) => wasStopped.has(pid) || !isSurelyRunning(pid));
    if (doubtful.length === 0) return false;
    const running = system.findProcesses(doubtful, cache);
    return doubtful.some((pid) => {
      const found = running.get(pid);
      return !found || wasStopped.get(pid) === !found.isStopped;
    });
  }

  function hasNewInput(): boolean {
    return [...inputTimes].some(([tty, at]) => readLastInputTime(tty) !== at);
  }

  function hasNewTerminalProcess(): boolean {
    if (Math.abs(Date.now() - inTerminals.at) < LIST_TERMINALS_EVERY_MS) return false;
    const earlier = inTerminals;
    const listed = system.listTerminalProcesses(cache).map(({ pid }) => pid);
    inTerminals = { at: Date.now(), pids: new Set(listed) };
    return listed.some((pid) => !earlier.pids.has(pid));
  }

  return {
    follow({ pids: running, all, evidence }) {
      for (const pid of running) pids.add(pid);
      for (const { key, state, suspended, unseen } of all) {
        const { info, input } = evidence.get(key) ?? {};
        if (info?.pid && (suspended || state === 'working')) wasStopped.set(info.pid, suspended);
        if (input?.at && unseen) inputTimes.set(input.tty, input.at);
      }
    },
    reset() {
      pids.clear();
      wasStopped.clear();
      inputTimes.clear();
    },
    hasChanged: () => hasSessionProcessChanged() || hasNewInput(),
    hasNewTerminalProcess,
  };
}
