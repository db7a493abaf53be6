// Tells a process that stays running when to read the board again: when a source or an agent's
// process changes, and otherwise only as often as the passing of time requires.
import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import { openWakeup } from '../core/base/wakeup.ts';
import { LOCAL } from '../core/model/origin.ts';
import { memoryCache } from '../core/system/cache.ts';
import type { Sources } from '../core/system/sources.ts';
import type { System } from '../core/system/system.ts';
import { openProcessWatcher } from './process-watcher.ts';
import type { LoadedBoard } from './read.ts';
import { type BoardReader, openBoardReader } from './reader.ts';
import { openWatchedSources } from './watched-sources.ts';

/** How often processes are checked, since an agent that is killed changes no file. */
const TICK_MS = 2000 / 3;
/** How often the board is read while nothing changes, for ages, snoozes, leases and the status line's face. */
const PERIOD_MS = 2000;
/** The same for a board on which time changes nothing but ages, which the menu gives in minutes. */
const STILL_PERIOD_MS = 10_000;
/**
 * Reads after a change of state, for the rules that wait: for an agent's lagging status, for an alert to
 * settle, and for a burst of alerts or a menu that has not come to send them.
 */
const FOLLOW_UPS_MS = [1000, 1500, 5000];
/** A status line gives the last minute before a wake-up in seconds. */
const COUNTDOWN_IN_SECONDS_MS = 60_000 + STILL_PERIOD_MS;
/** Every source is read this often, in case the system failed to report a change. */
const READ_ALL_EVERY_MS = 30_000;
/** The least time between reads for new transcript lines. With a tick, it adds up to less than a second. */
const COALESCE_MS = 250;
/** A hook and its agent write a moment apart, and this wait lets one read cover both. */
const DEBOUNCE_MS = 30;
/** The pause after a read, as a multiple of its duration: a flood of changes costs a fifth of a core. */
const COOLDOWN = { factor: 4, longestMs: 1000 };
/** The same for the periodic reads, which matters only on a board of hundreds of sessions. */
const PERIODIC_COOLDOWN = { factor: 50, longestMs: 5000 };

export interface WatchOptions {
  /** For a caller that draws nothing and sends no alert, and so needs no frequent reads while nothing changes. */
  needsOnlyStates?: boolean;
}

export interface BoardWatcher extends BoardReader {
  sources: Sources;
  /** Has the sources at and below a path read again. */
  invalidate: (file: string) => void;
  /** Says that something made from the last read depends on time, even if the board does not. */
  keepShortPeriod: () => void;
  /** Whether the board may differ from the one that was read last. */
  isReadDue: () => boolean;
  /** Sleeps until `isReadDue` is worth asking again. Only one caller may wait at a time. */
  wait: () => Promise<void>;
  /** Ends the wait at once, and makes a read due. */
  wake: () => void;
  close: () => void;
}

/** Whether a row can change or go as time passes: by a timer, a stall, a lease, a snooze or a time limit, or be pushed. */
function dependsOnTime({ board, all, evidence, config }: LoadedBoard): boolean {
  const pushedWithinMs = minutesToMilliseconds(config.ALERT_PUSH_MINUTES + 1);
  return all.some(
    ({ key, state, origin, snoozed, unseen, since, wakesAfter }) =>
      state === 'working' ||
      (wakesAfter !== null && since + wakesAfter - board.now < COUNTDOWN_IN_SECONDS_MS) ||
      origin !== LOCAL ||
      snoozed ||
      evidence.get(key)?.info.script !== undefined ||
      (unseen && config.IDLE_ESCALATE_MINUTES > 0) ||
      (state !== 'ready' && config.ALERT_REMINDER_MINUTES > 0) ||
      (state !== 'ready' && config.ALERT_PUSH_URL !== '' && board.now - since < pushedWithinMs),
  );
}

function tickAt(time: number): number {
  return Math.floor(time / TICK_MS);
}

export function openBoardWatcher(system: System, { needsOnlyStates }: WatchOptions = {}): BoardWatcher {
  const wakeup = openWakeup();
  const sources = openWatchedSources(system.paths.userHome, wakeSoon);
  const cache = memoryCache(sources);
  const reader = openBoardReader(system, cache);
  const processes = openProcessWatcher(system, cache);
  let last = { at: 0, durationMs: 0, states: '', isStill: false };
  let readAllAt = Date.now();
  let followUps: number[] = [];
  let debounce: NodeJS.Timeout | undefined;
  let isWoken = false;

  // These are times on the wall clock, which unlike the monotonic one moves on while the machine sleeps.
  const since = (time: number): number => Math.abs(Date.now() - time);

  function cooldownLeft({ factor, longestMs }: typeof COOLDOWN): number {
    return Math.min(longestMs, last.durationMs * factor) - since(last.at);
  }

  function wakeSoon(): void {
    debounce ??= setTimeout(
      () => {
        debounce = undefined;
        wakeup.raise();
      },
      Math.max(DEBOUNCE_MS, cooldownLeft(COOLDOWN)),
    );
  }

  /** A caller's environment can bring sessions and time limits that this process's own read lacks. */
  function follow(loaded: LoadedBoard): LoadedBoard {
    processes.follow(loaded);
    last.isStill &&= !dependsOnTime(loaded);
    return loaded;
  }

  function isDueByTime(): boolean {
    if (followUps.some((time) => time <= Date.now())) return true;
    const period = last.isStill || needsOnlyStates ? STILL_PERIOD_MS : PERIOD_MS;
    // The period starts at any read, so a board that keeps changing needs no periodic reads on top.
    const isPeriodOver = Math.abs(tickAt(Date.now()) - tickAt(last.at)) >= Math.round(period / TICK_MS);
    return (isPeriodOver || sources.hasUnwatched()) && cooldownLeft(PERIODIC_COOLDOWN) <= 0;
  }

  return {
    sources,
    invalidate: sources.invalidate,
    readAs: async (env) => follow(await reader.readAs(env)),
    keepShortPeriod() {
      last.isStill = false;
    },
    async read() {
      const start = performance.now();
      isWoken = false;
      followUps = followUps.filter((time) => time > Date.now());
      sources.releaseUnused();
      last = { ...last, at: Date.now() };
      const loaded = await reader.read();
      const states = loaded.all.map(({ key, state, since: began }) => `${key} ${state} ${began}`).join();
      if (states !== last.states) followUps = FOLLOW_UPS_MS.map((delay) => Date.now() + delay);
      last = { ...last, durationMs: performance.now() - start, states, isStill: true };
      processes.reset();
      return follow(loaded);
    },
    isReadDue() {
      if (since(readAllAt) >= READ_ALL_EVERY_MS) {
        readAllAt = Date.now();
        sources.invalidateAll();
      }
      const change = sources.findChange();
      const hasChanged = change === 'changed' || (change === 'grown' && since(last.at) >= COALESCE_MS);
      return (
        isWoken ||
        hasChanged ||
        isDueByTime() ||
        processes.hasChanged() ||
        (!needsOnlyStates && processes.hasNewTerminalProcess())
      );
    },
    wait() {
      const now = Date.now();
      const untilFollowUps = followUps.map((time) => time - now);
      // A timer can fire a millisecond early, which would miss the start of a tick.
      return wakeup.wait(Math.min(TICK_MS - (now % TICK_MS), ...untilFollowUps) + 2);
    },
    wake() {
      isWoken = true;
      wakeup.raise();
    },
    close() {
      clearTimeout(debounce);
      sources.close();
    },
  };
}
