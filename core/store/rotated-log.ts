// A log of JSON lines in two files: the current one, and the one before it.
import { appendFileSync, mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { readText, statOf } from '../system/files.ts';

export function earlierLog(file: string): string {
  return `${file}.old`;
}

/** Returns the offset at which the entry's line begins. */
export function appendToLog(file: string, entry: object, rotateAtBytes: number): number {
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  if ((statOf(file)?.size ?? 0) > rotateAtBytes) renameSync(file, earlierLog(file));
  const start = statOf(file)?.size ?? 0;
  appendFileSync(file, `${JSON.stringify({ version: 1, ...entry })}\n`, { mode: 0o600 });
  return start;
}

/** The lines of both files, oldest first. */
export function readLogLines(file: string): string[] {
  return [earlierLog(file), file].flatMap((part) => readText(part)?.split('\n') ?? []);
}
