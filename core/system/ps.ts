// Reads the process table with `ps`, on systems that have no /proc.
import type * as ChildProcess from 'node:child_process';
import { createRequire } from 'node:module';
import { hasCode } from '../base/errors.ts';
import type { Cache } from './cache.ts';

export interface PsRow {
  pid: number;
  parent: number;
  name: string;
  startedAt: number;
}

/**
 * How long the output of `ps` is cached. Signal 0 checks on every read that a process exists, so `ps` is
 * needed only to detect a reused pid, and pids are not reused quickly.
 */
const CACHE_FOR_MS = 30_000;

export function askPs(pids: number[], cache?: Cache): PsRow[] {
  const present = new Set(pids.filter((pid) => pid > 0 && exists(pid)));
  if (present.size === 0) return [];
  const answers = cache?.table<{ at: number; rows: PsRow[] }>('ps');
  const last = answers?.get('last');
  const isFresh = last && Math.abs(Date.now() - last.at) < CACHE_FOR_MS;
  if (isFresh && last.rows.length === present.size && last.rows.every(({ pid }) => present.has(pid)))
    return last.rows;
  try {
    const rows = parsePs(runPs([...present], ['pid', 'ppid', 'state', 'lstart', 'comm']));
    answers?.set('last', { at: Date.now(), rows });
    return rows;
  } catch {
    // Signal 0 shows that the processes exist, so without `ps` only the check for a reused pid is lost.
    return [...present].filter(exists).map((pid) => ({ pid, parent: 0, name: '', startedAt: 0 }));
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

export function runPs(pids: number[], names: string[]): string {
  // node:child_process is loaded on use, because loading it takes 8 ms: most of a hook's time budget.
  const { execFileSync } = createRequire('/')('node:child_process') as typeof ChildProcess;
  const columns = names.flatMap((column) => ['-o', `${column}=`]);
  return execFileSync('/bin/ps', [...columns, '-p', pids.join(',')], {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 2000,
  });
}

/** Parses the output of `ps`, without zombies. `comm` is the last column because it can hold spaces. */
export function parsePs(output: string): PsRow[] {
  const rows = output.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(\w+ \w+ +\d+ [\d:]+ \d+) +(.*)$/gm);
  return [...rows].map(([, pid, parent, , start, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: command.slice(command.lastIndexOf('/') + 1),
    startedAt: Date.parse(`${start} UTC`),
  }));
}
