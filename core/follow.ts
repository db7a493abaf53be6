import type { Cache } from './cache.ts';
import { statOf } from './files.ts';
import { readLines } from './line-reader.ts';

// One plain turn can write 160 KB, so the bounds are in bytes, not lines.
const TAIL_BYTES = 512 * 1024;
const HEAD_BYTES = 256 * 1024;

/** How to sum up a file of lines that only grows. */
export interface Summary<T> {
  /** Tells apart different summaries of one file. */
  name: string;
  empty: T;
  fold: (sofar: T, lines: readonly string[]) => T;
  /** What still holds when lines had to be passed over. `head` sums up the start of the file. */
  afterGap: (sofar: T, head: () => T) => T;
}

/** Reads only what was appended since the last look, and never more than the bounds. */
export function follow<T>(file: string | null, summary: Summary<T>, cache: Cache): T {
  const { name, empty, fold, afterGap } = summary;
  try {
    const stats = file && statOf(file);
    if (!stats || !stats.isFile()) return empty;
    const progress = cache.table<{ inode: number; size: number; offset: number; value: T }>(name);
    const cached = progress.get(file);
    const known = cached?.inode === stats.ino && cached.size <= stats.size ? cached : undefined;
    if (known?.size === stats.size) return known.value;

    const { lines, end, skipped } = readLines(file, known?.offset ?? 0, stats.size, TAIL_BYTES);
    const before = known ? known.value : empty;
    const head = (): T => fold(empty, readLines(file, 0, HEAD_BYTES, HEAD_BYTES).lines);
    const value = fold(skipped ? afterGap(before, head) : before, lines);
    progress.set(file, { inode: stats.ino, size: stats.size, offset: end, value });
    return value;
  } catch {
    // Such a file only refines what hooks say.
    return empty;
  }
}
