// Keeps a cached summary of a growing file, such as a transcript, by reading only the lines that are new.
import { hashedKey } from '../base/hashed-key.ts';
import type { Cache } from './cache.ts';
import { readBytes, readLines } from './line-reader.ts';

// One ordinary turn can write 160 KB, so the limits are in bytes, not lines.
const TAIL_BYTES = 512 * 1024;
const HEAD_BYTES = 256 * 1024;
/**
 * The limit on what was appended since the last read. It can be high, since those bytes are read only once.
 */
const GROWTH_BYTES = 16 * 1024 * 1024;
const TAIL_HASH_BYTES = 512;

/** How to summarise the lines of an append-only file. */
export interface LineReducer<T> {
  /** The name of the cache table, which keeps different summaries of one file apart. */
  name: string;
  empty: T;
  /** How much of the file's end a first read takes, if it needs more than most. */
  tailBytes?: number;
  fold: (summary: T, lines: readonly string[]) => T;
  /**
   * Returns what is still valid of a summary after lines were skipped. `head` summarises the file's start.
   */
  afterGap: (summary: T, head: () => T) => T;
}

interface Progress<T> {
  inode: number;
  size: number;
  changedAt: number;
  offset: number;
  tailHash: string;
  value: T;
}

/** A hash of the bytes just before an offset, which tells a file that grew from one that was rewritten. */
function readTailHash(file: string, offset: number): string {
  return hashedKey('', readBytes(file, Math.max(0, offset - TAIL_HASH_BYTES), offset).toString('latin1'));
}

/** Summarises a file, reading only what was appended since the last call and never more than the limits. */
export function tailFile<T>(file: string | null, reducer: LineReducer<T>, cache: Cache): T {
  const { name, empty, fold, afterGap, tailBytes = TAIL_BYTES } = reducer;
  try {
    const stats = file && cache.sources.statOf(file);
    if (!stats || !stats.isFile()) return empty;
    const { ino: inode, size, mtimeMs: changedAt } = stats;
    const progress = cache.table<Progress<T>>(name);
    const cached = progress.get(file);
    if (cached?.inode === inode && cached.size === size && cached.changedAt === changedAt)
      return cached.value;
    const hasOnlyGrown =
      cached?.inode === inode && cached.size < size && cached.tailHash === readTailHash(file, cached.offset);
    const resumeFrom = hasOnlyGrown ? cached : undefined;

    const { lines, end, skipped } = resumeFrom
      ? readLines(file, resumeFrom.offset, size, GROWTH_BYTES)
      : readLines(file, 0, size, tailBytes);
    const before = resumeFrom ? resumeFrom.value : empty;
    const head = (): T => fold(empty, readLines(file, 0, HEAD_BYTES, HEAD_BYTES).lines);
    const value = fold(skipped ? afterGap(before, head) : before, lines);
    progress.set(file, { inode, size, changedAt, offset: end, tailHash: readTailHash(file, end), value });
    return value;
  } catch {
    // An unreadable file is no error, because its summary only adds detail to what hooks report.
    return empty;
  }
}
