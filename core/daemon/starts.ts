// Records the daemon's starts since it last ran well, as numbered empty files in a folder. Only the caller
// that creates the next file starts a daemon, and the wait between starts grows, so that a daemon which
// crashes is not restarted in a loop.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { listDir, statOf } from '../system/files.ts';

/** The seconds to wait after the first start, after the second, and so on. The last figure repeats. */
const WAITS = [2, 2, 5, 15, 60, 300];

export interface Starts {
  count: number;
  /** The time until another start is allowed. */
  waitMs: number;
}

export function readStarts(dir: string, now: number): Starts {
  const count = Math.max(0, ...listDir(dir).map((name) => Number(name) || 0));
  const startedAt = statOf(`${dir}/${count}`)?.mtimeMs;
  if (startedAt === undefined) return { count, waitMs: 0 };
  const wait = WAITS[Math.min(count, WAITS.length) - 1] ?? 0;
  return { count, waitMs: Math.max(0, wait * 1000 - Math.abs(now - startedAt)) };
}

/** Returns whether this caller may start a daemon now. */
export function claimStart(dir: string, now: number): boolean {
  const { count, waitMs } = readStarts(dir, now);
  if (waitMs > 0) return false;
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    writeFileSync(`${dir}/${count + 1}`, '', { flag: 'wx', mode: 0o600 });
  } catch {
    // Another caller was quicker, or the disk is full, in which case a daemon could save no drawing.
    return false;
  }
  rmSync(`${dir}/${count - 1}`, { force: true });
  return true;
}

export function forgetStarts(dir: string): void {
  rmSync(dir, { recursive: true, force: true });
}
