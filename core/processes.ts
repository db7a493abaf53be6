import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { hasCode } from './errors.ts';

export interface ProcessInfo {
  pid: number;
  parent: number;
  name: string;
  /** Linux: clock ticks from boot to the start, which no change of the clock disturbs. */
  startTicks?: string;
  /** Elsewhere: the wall-clock time of the start, in whole seconds. */
  startedAt?: number;
}

/** A process as some record names it. `seenAt` is a moment at which it was running. */
export interface ProcessClaim {
  pid: number;
  startTicks?: string | undefined;
  seenAt: number;
}

/** Looks up running processes, all at once because each lookup costs a `ps` on macOS. */
export type ProcessLookup = (pids: readonly number[]) => Map<number, ProcessInfo>;

const START_TOLERANCE_MS = 2000;

/** False for a process that has ended, and for a later one that was given the same pid. */
export function isSameProcess(claim: ProcessClaim, running: ProcessInfo | undefined): boolean {
  if (!running) return false;
  if (claim.startTicks && running.startTicks) return claim.startTicks === running.startTicks;
  return (running.startedAt ?? 0) <= claim.seenAt + START_TOLERANCE_MS;
}

export function processLookup(platform: NodeJS.Platform): ProcessLookup {
  return (pids) => {
    const unique = [...new Set(pids)];
    const found = platform === 'linux' ? unique.flatMap(readProc) : askPs(unique.filter(exists));
    return new Map(found.map((info) => [info.pid, info]));
  };
}

function readProc(pid: number): ProcessInfo[] {
  let stat: string;
  try {
    stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  } catch {
    return [];
  }
  // The name may itself hold spaces and brackets.
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ', 20);
  if (fields[0] === 'Z') return [];
  const name = stat.slice(stat.indexOf('(') + 1, nameEnd);
  return [{ pid, parent: Number(fields[1]), name, startTicks: fields[19] }];
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

function askPs(pids: number[]): ProcessInfo[] {
  if (pids.length === 0) return [];
  try {
    const columns = ['pid', 'ppid', 'state', 'lstart', 'comm'].flatMap((column) => ['-o', `${column}=`]);
    return parsePs(
      execFileSync('/bin/ps', [...columns, '-p', pids.join(',')], {
        encoding: 'utf8',
        env: { LC_ALL: 'C', TZ: 'UTC' },
        stdio: ['ignore', 'pipe', 'ignore'],
        timeout: 2000,
      }),
    );
  } catch {
    // Signal 0 has already shown that they exist; only the check against a reused pid is lost.
    return pids.map((pid) => ({ pid, parent: 0, name: '' }));
  }
}

export function parsePs(output: string): ProcessInfo[] {
  const rows = output.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(\w+ \w+ +\d+ [\d:]+ \d+) +(.*)$/gm);
  return [...rows].map(([, pid, parent, , start, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: path.basename(command),
    startedAt: Date.parse(`${start} UTC`),
  }));
}

const SHELL = /^-?(sh|bash|dash|zsh|claudebar)$/;

/** The nearest process at or above `pid` that is not a shell: the program that ran a hook's command line. */
export function nearestProgram(pid: number, findProcess: ProcessLookup): number {
  const info = findProcess([pid]).get(pid);
  return info && info.parent > 0 && SHELL.test(info.name) ? nearestProgram(info.parent, findProcess) : pid;
}
