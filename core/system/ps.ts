// The process table where there is no /proc.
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

/** Signal 0 shows at every look whether a process is there. Only a reused pid needs `ps`, and reuse is slow. */
const ANSWER_HOLDS_MS = 30_000;

export function askPs(pids: number[], cache?: Cache): PsRow[] {
  const present = new Set(pids.filter((pid) => pid > 0 && exists(pid)));
  if (present.size === 0) return [];
  const answers = cache?.table<{ at: number; rows: PsRow[] }>('ps');
  const last = answers?.get('last');
  const isFresh = last && Math.abs(Date.now() - last.at) < ANSWER_HOLDS_MS;
  if (isFresh && last.rows.length === present.size && last.rows.every(({ pid }) => present.has(pid)))
    return last.rows;
  try {
    const rows = parsePs(runPs([...present], ['pid', 'ppid', 'state', 'lstart', 'comm']));
    answers?.set('last', { at: Date.now(), rows });
    return rows;
  } catch {
    // They exist, so only the check against a reused pid is lost.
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
  // Loaded here because it takes 8 ms, which is most of what a hook may spend.
  const { execFileSync } = createRequire('/')('node:child_process') as typeof ChildProcess;
  const columns = names.flatMap((column) => ['-o', `${column}=`]);
  return execFileSync('/bin/ps', [...columns, '-p', pids.join(',')], {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 2000,
  });
}

/** Leaves out zombies. `comm` comes last because it can be a path with spaces. */
export function parsePs(output: string): PsRow[] {
  const rows = output.matchAll(/^ *(\d+) +(\d+) +([^Z\s]\S*) +(\w+ \w+ +\d+ [\d:]+ \d+) +(.*)$/gm);
  return [...rows].map(([, pid, parent, , start, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: command.slice(command.lastIndexOf('/') + 1),
    startedAt: Date.parse(`${start} UTC`),
  }));
}
