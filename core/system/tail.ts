import { hashedKey } from '../base/hashed-key.ts';
import type { Cache } from './cache.ts';
import { statOf } from './files.ts';
import { readBytes, readLines } from './line-reader.ts';

// One plain turn can write 160 KB, so the bounds are in bytes, not lines.
const TAIL_BYTES = 512 * 1024;
const HEAD_BYTES = 256 * 1024;
/** For what was appended since the last look, which is read only once. */
const GROWTH_BYTES = 16 * 1024 * 1024;
const TAIL_HASH_BYTES = 512;

/** How to sum up a file of lines that only grows. */
export interface LineReducer<T> {
  /** Tells apart different summaries of one file. */
  name: string;
  empty: T;
  fold: (sofar: T, lines: readonly string[]) => T;
  /** What still holds when lines had to be passed over. `head` sums up the start of the file. */
  afterGap: (sofar: T, head: () => T) => T;
}

interface Progress<T> {
  inode: number;
  size: number;
  changedAt: number;
  offset: number;
  tailHash: string;
  value: T;
}

/** A hash of the bytes before an offset, which tells a file that grew from one that was written anew. */
function tailHashAt(file: string, offset: number): string {
  return hashedKey('', readBytes(file, Math.max(0, offset - TAIL_HASH_BYTES), offset).toString('latin1'));
}

/** Reads only what was appended since the last look, and never more than the bounds. */
export function tailFile<T>(file: string | null, summary: LineReducer<T>, cache: Cache): T {
  const { name, empty, fold, afterGap } = summary;
  try {
    const stats = file && statOf(file);
    if (!stats || !stats.isFile()) return empty;
    const { ino: inode, size, mtimeMs: changedAt } = stats;
    const progress = cache.table<Progress<T>>(name);
    const cached = progress.get(file);
    if (cached?.inode === inode && cached.size === size && cached.changedAt === changedAt)
      return cached.value;
    const hasOnlyGrown =
      cached?.inode === inode && cached.size < size && cached.tailHash === tailHashAt(file, cached.offset);
    const known = hasOnlyGrown ? cached : undefined;

    const { lines, end, skipped } = known
      ? readLines(file, known.offset, size, GROWTH_BYTES)
      : readLines(file, 0, size, TAIL_BYTES);
    const before = known ? known.value : empty;
    const head = (): T => fold(empty, readLines(file, 0, HEAD_BYTES, HEAD_BYTES).lines);
    const value = fold(skipped ? afterGap(before, head) : before, lines);
    progress.set(file, { inode, size, changedAt, offset: end, tailHash: tailHashAt(file, end), value });
    return value;
  } catch {
    // Such a file only refines what hooks say.
    return empty;
  }
}
