// The journal of state changes: numbered files of JSON lines. Each file begins with the state of every open session,
// so the oldest can be deleted whole. A file's time says when the board was last read.
import { appendFileSync, mkdirSync, rmSync, utimesSync } from 'node:fs';
import * as z from 'zod/mini';
import { type JournalEntry, journalEntrySchema } from '../model/journal-entry.ts';
import { listDir, parseJson, readText, statOf } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

/** Guests have files of their own, so that a sandbox which floods them cannot push out this machine's history. */
const JOURNAL_PARTS = ['local', 'guests'] as const;
export type JournalPart = (typeof JOURNAL_PARTS)[number];

const FILE_NAME = /^(local|guests)-(\d+)-(\d+)\.jsonl$/;
const NEW_FILE_AFTER_BYTES = 512 * 1024;
const NEW_FILE_AFTER_MS = 24 * 3_600_000;
const MOST_BYTES_PER_PART = 8 * 1024 * 1024;

export interface JournalFile {
  file: string;
  number: number;
  startedAt: number;
}

/** The files of one part, oldest first. They are numbered, since the clock can be set back. */
function listJournal(paths: Paths, part: JournalPart): JournalFile[] {
  return listDir(paths.journal)
    .flatMap((name) => {
      const [, found, number, startedAt] = FILE_NAME.exec(name) ?? [];
      const file = `${paths.journal}/${name}`;
      return found === part ? [{ file, number: Number(number), startedAt: Number(startedAt) }] : [];
    })
    .sort((a, b) => a.number - b.number || a.startedAt - b.startedAt);
}

function observedUntil({ file }: JournalFile): number | undefined {
  const time = statOf(file)?.mtimeMs;
  return time && Math.round(time);
}

/** When the oldest file that has been kept began. Nothing is known of the time before it. */
export function readJournalStart(paths: Paths): number | undefined {
  return listJournal(paths, 'local')[0]?.startedAt;
}

/** When a refresh last wrote the journal. */
export function readObservedTime(paths: Paths): number | undefined {
  const newest = listJournal(paths, 'local').at(-1);
  return newest && observedUntil(newest);
}

export interface JournalUpdate {
  changes: JournalEntry[];
  /** The entries for the open sessions that have not changed, with which a new file begins. */
  unchanged: JournalEntry[];
}

export function appendToJournal(paths: Paths, part: JournalPart, update: JournalUpdate, now: number): void {
  const newest = listJournal(paths, part).at(-1);
  const hasRoom =
    newest &&
    Math.abs(now - newest.startedAt) < NEW_FILE_AFTER_MS &&
    (statOf(newest.file)?.size ?? Infinity) < NEW_FILE_AFTER_BYTES;
  const file = hasRoom
    ? newest.file
    : `${paths.journal}/${part}-${(newest?.number ?? 0) + 1}-${Math.round(now)}.jsonl`;
  const entries = hasRoom ? update.changes : [...update.unchanged, ...update.changes];
  if (!hasRoom) mkdirSync(paths.journal, { recursive: true, mode: 0o700 });
  // A line begins with its line break, so that one which a killed writer left unfinished does not spoil the next.
  const text = entries.map((entry) => `\n${JSON.stringify({ version: 1, ...entry })}`).join('');
  if (text || !hasRoom) appendFileSync(file, text, { mode: 0o600 });
  utimesSync(file, now / 1000, now / 1000);
  if (!hasRoom) removeExcess(listJournal(paths, part));
}

function removeExcess(files: JournalFile[]): void {
  let bytes = NEW_FILE_AFTER_BYTES;
  for (const { file } of files.slice(0, -1).reverse()) {
    bytes += statOf(file)?.size ?? 0;
    if (bytes > MOST_BYTES_PER_PART) rmSync(file, { force: true });
  }
}

/** Deletes the files that tell of nothing after `time`. */
export function removeJournalBefore(paths: Paths, time: number): void {
  for (const part of JOURNAL_PARTS) {
    for (const old of listJournal(paths, part)) {
      if (old.startedAt > time || (observedUntil(old) ?? 0) > time) break;
      rmSync(old.file, { force: true });
    }
  }
}

/** The entries of every file that reaches into the time after `from`. A damaged line is skipped. */
export function readJournal(paths: Paths, from: number): JournalEntry[] {
  const lineSchema = z.intersection(z.object({ version: z.literal(1) }), journalEntrySchema());
  return JOURNAL_PARTS.flatMap((part) => listJournal(paths, part))
    .filter((file) => (observedUntil(file) ?? 0) >= from)
    .flatMap(({ file }) => readText(file)?.split('\n') ?? [])
    .flatMap((line) => parseJson(line, lineSchema) ?? []);
}
