// Records the daemon's starts since it last ran well, as numbered empty files. Only the caller that creates
// the next file starts a daemon, and the wait between starts grows, so one that crashes is not in a loop.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { listDir, statOf } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

/** The seconds to wait after the first start, after the second, and so on. The last figure repeats. */
const WAITS = [2, 2, 5, 15, 60, 300];

export interface Starts {
  count: number;
  /** The time until another start is allowed. */
  waitMs: number;
}

export function readStarts({ daemonStarts }: Paths, now: number): Starts {
  const count = Math.max(0, ...listDir(daemonStarts).map((name) => Number(name) || 0));
  const startedAt = statOf(`${daemonStarts}/${count}`)?.mtimeMs;
  if (startedAt === undefined) return { count, waitMs: 0 };
  const wait = WAITS[Math.min(count, WAITS.length) - 1] ?? 0;
  return { count, waitMs: Math.max(0, wait * 1000 - Math.abs(now - startedAt)) };
}

/** Returns whether this caller may start a daemon now. */
export function claimStart(paths: Paths, now: number): boolean {
  const { count, waitMs } = readStarts(paths, now);
  if (waitMs > 0) return false;
  try {
    mkdirSync(paths.daemonStarts, { recursive: true, mode: 0o700 });
    writeFileSync(`${paths.daemonStarts}/${count + 1}`, '', { flag: 'wx', mode: 0o600 });
  } catch {
    // Another caller was quicker, or the disk is full, in which case a daemon could save no drawing.
    return false;
  }
  rmSync(`${paths.daemonStarts}/${count - 1}`, { force: true });
  return true;
}

export function forgetStarts({ daemonStarts }: Paths): void {
  rmSync(daemonStarts, { recursive: true, force: true });
}
