// Reads the process table with `ps`, on systems that have no /proc.
import { hasCode } from '../base/errors.ts';
import type { Cache } from './cache.ts';
import { loadChildProcess } from './spawn.ts';

export interface PsRow {
  pid: number;
  parent: number;
  name: string;
  startedAt: number;
  /** The process was stopped by a signal, as by Ctrl+Z. */
  isStopped?: boolean;
  /** The process has a controlling terminal. */
  hasTerminal?: boolean;
  /** A path that leads to that terminal. */
  tty?: string;
}

/** The one answer of `ps` that every question shares: all processes in terminals, and those in `asked`. */
interface Listing {
  at: number;
  /** A pid that is here but has no row is a zombie's. */
  asked: number[];
  rows: PsRow[];
  hasFailed?: boolean;
}

/**
 * How long the output of `ps` is cached. Signal 0 checks on every read that a process exists, so `ps` is
 * needed only to detect a process that is new, stopped or continued, and a reused pid.
 */
const PS_CACHE_MS = 5000;

const PS_COLUMNS = ['pid', 'ppid', 'state', 'tty', 'lstart', 'comm'];

export function askPs(pids: number[], cache?: Cache): PsRow[] {
  const present = pids.filter((pid) => pid > 0 && processExists(pid));
  if (present.length === 0) return [];
  const { rows, hasFailed } = cache ? readSharedListing(present, cache) : list(present);
  // Signal 0 shows that the processes exist, so without `ps` only the check for a reused pid is lost.
  return hasFailed
    ? present.filter(processExists).map((pid) => ({ pid, parent: 0, name: '', startedAt: 0 }))
    : rows.filter(({ pid }) => present.includes(pid));
}

export function askPsForTerminals(cache: Cache): PsRow[] {
  return readSharedListing([], cache).rows.filter(({ hasTerminal }) => hasTerminal);
}

function readSharedListing(pids: number[], cache: Cache): Listing {
  const listings = cache.table<Listing>('ps');
  const last = listings.get('listing');
  if (last && Math.abs(Date.now() - last.at) < PS_CACHE_MS && covers(last, pids)) return last;
  // The earlier pids are asked for again, so that whichever question comes first, the others need no `ps`.
  const wanted = new Set([...pids, ...(last?.asked.filter(processExists) ?? [])]);
  const listing = list([...wanted], '-a');
  listings.set('listing', listing);
  return listing;
}

function covers({ asked, rows, hasFailed }: Listing, pids: number[]): boolean {
  const answered = new Set(hasFailed ? [] : [...asked, ...rows.map(({ pid }) => pid)]);
  return pids.every((pid) => answered.has(pid));
}

/** `ps` lists the processes that any of its options selects, and fails if there is none. */
function list(asked: number[], ...options: string[]): Listing {
  const byPid = asked.length > 0 ? ['-p', asked.join(',')] : [];
  try {
    const rows = parsePs(runPs(PS_COLUMNS, ...options, ...byPid));
    return { at: Date.now(), asked, rows };
  } catch {
    return { at: Date.now(), asked, rows: [], hasFailed: true };
  }
}

export function processExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

export function runPs(names: string[], ...options: string[]): string {
  const columns = names.flatMap((column) => ['-o', `${column}=`]);
  return readOutput('/bin/ps', [...columns, ...options]);
}

export function readOutput(program: string, args: string[]): string {
  return loadChildProcess().execFileSync(program, args, {
    encoding: 'utf8',
    env: { LC_ALL: 'C', TZ: 'UTC' },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 2000,
  });
}

/** Parses the output of `ps`, without zombies. `comm` is the last column because it can hold spaces. */
export function parsePs(output: string): PsRow[] {
  const rows = output.matchAll(
    /^ *(\d+) +(\d+) +([^Z\s]\S*) +(\S+) +(\w+ \w+ +\d+ [\d:]+ \d+) +(?! )(.*)$/gm,
  );
  return [...rows].map(([, pid, parent, state = '', tty = '', start, command = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: command.slice(command.lastIndexOf('/') + 1),
    startedAt: Date.parse(`${start} UTC`),
    isStopped: state.startsWith('T'),
    hasTerminal: !tty.startsWith('?'),
    tty: tty.startsWith('?') ? undefined : `/dev/${tty}`,
  }));
}
