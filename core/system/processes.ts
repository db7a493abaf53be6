import { existsSync, readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import type { Cache } from './cache.ts';
import { askPs, type PsRow, runPs } from './ps.ts';

export interface ProcessInfo extends PsRow {
  /** Linux only: clock ticks from boot to the start, which no change of the clock disturbs. */
  startTicks?: string;
}

/** A stored reference to a process. `seenAt` is a moment at which the process was running. */
export interface ProcessRef {
  pid: number;
  startTicks?: string | undefined;
  seenAt: number;
}

/** Looks up running processes, all at once because each lookup costs a `ps` on macOS. */
export type ProcessLookup = (pids: readonly number[], cache?: Cache) => Map<number, ProcessInfo>;

const START_TOLERANCE_MS = 2000;
const TICK_MS = 10;

/** False for a process that has ended, and for a later one that was given the same pid. */
export function isSameProcess(ref: ProcessRef, running: ProcessInfo | undefined): boolean {
  if (!running) return false;
  if (ref.startTicks && running.startTicks) return ref.startTicks === running.startTicks;
  return running.startedAt <= ref.seenAt + START_TOLERANCE_MS;
}

/** A process's start time, which tells it from a later one with the same pid. */
export function startStampOf({ startTicks, startedAt }: ProcessInfo): string {
  return String(startTicks ?? startedAt);
}

/** Undefined if the process is not running. */
export function readStartStamp(pid: number, findProcesses: ProcessLookup): string | undefined {
  const running = findProcesses([pid]).get(pid);
  return running && startStampOf(running);
}

export function processLookup(platform: NodeJS.Platform): ProcessLookup {
  return (pids, cache) => {
    const unique = [...new Set(pids)];
    const bootedAt = platform === 'linux' && Date.now() - uptime() * 1000;
    const found = bootedAt ? unique.flatMap((pid) => readProc(pid, bootedAt)) : askPs(unique, cache);
    return new Map(found.map((info) => [info.pid, info]));
  };
}

/**
 * A check that is cheap enough for polling. Only a process that runs has a program, so a zombie fails it. So
 * does any process without /proc, and `false` therefore has to be confirmed with a lookup.
 */
export function isSurelyRunning(pid: number): boolean {
  return existsSync(`/proc/${pid}/exe`);
}

function readProc(pid: number, bootedAt: number): ProcessInfo[] {
  let stat: string;
  try {
    stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return [];
  }
  // The process's name, which is in brackets, may itself hold spaces and brackets.
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ', 20);
  if (fields[0] === 'Z') return [];
  const name = stat.slice(stat.indexOf('(') + 1, nameEnd);
  return [
    {
      pid,
      parent: Number(fields[1]),
      name,
      startTicks: fields[19],
      startedAt: bootedAt + Number(fields[19]) * TICK_MS,
      isStopped: fields[0] === 'T',
      hasTerminal: fields[4] !== '0',
      tty: fields[4] === '0' ? undefined : `/proc/${pid}/fd/0`,
    },
  ];
}

/**
 * A process's arguments, or none if it is gone. Without /proc, an argument with spaces is split in several.
 */
export function readCommandLine(pid: number, platform: NodeJS.Platform): string[] {
  try {
    if (platform === 'linux') return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
    return runPs(['args'], '-p', String(pid)).trim().split(' ');
  } catch {
    return [];
  }
}

const SHELL = /^-?(sh|bash|dash|zsh|claudebar)$/;

/** The nearest process at or above `pid` that is not a shell: the program that ran a hook's command line. */
export function findNearestProgram(pid: number, findProcesses: ProcessLookup): number {
  const info = findProcesses([pid]).get(pid);
  return info && info.parent > 0 && SHELL.test(info.name)
    ? findNearestProgram(info.parent, findProcesses)
    : pid;
}
