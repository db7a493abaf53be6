import { closeSync, openSync, readSync } from 'node:fs';
import { statOf } from './files.ts';

const NEWLINE = 0x0a;

export interface Lines {
  lines: string[];
  /** The byte offset just past the last whole line, where the next read begins. */
  end: number;
  /** Bytes at the start of the range were skipped to stay within the limit. */
  skipped: boolean;
}

export function readBytes(file: string, from: number, to: number): Buffer {
  const buffer = Buffer.allocUnsafe(to - from);
  const descriptor = openSync(file, 'r');
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, from));
  } finally {
    closeSync(descriptor);
  }
}

/** Reads the whole lines between two byte offsets. Of a range over `limit` bytes, only the end is read. */
export function readLines(file: string, from: number, to: number, limit: number): Lines {
  const start = Math.max(from, to - limit);
  const bytes = readBytes(file, start, to);
  const skipped = start > from;
  const first = skipped ? bytes.indexOf(NEWLINE) + 1 : 0;
  const last = bytes.lastIndexOf(NEWLINE) + 1;
  const lines = bytes.toString('utf8', first, last).split('\n').slice(0, -1);
  return { lines, end: last > 0 ? start + last : from, skipped };
}

/** Returns a function that gives all the lines which a file has gained since this call. */
export function followLines(file: string): () => string[] {
  const sizeNow = (): number => statOf(file)?.size ?? 0;
  let from = sizeNow();
  let gained: string[] = [];
  return () => {
    const size = sizeNow();
    if (size <= from) return gained;
    const { lines, end } = readLines(file, from, size, Infinity);
    from = end;
    gained = [...gained, ...lines];
    return gained;
  };
}
