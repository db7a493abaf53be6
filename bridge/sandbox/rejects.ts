// A log of the bridge entries that the importer rejected, which doctor reports.
import fs from 'node:fs';
import * as z from 'zod/mini';
import { excerpt } from '../../core/base/text.ts';
import { bestEffort, listDir, readJson, writeAtomically } from '../../core/system/files.ts';
import type { Paths } from '../../core/system/paths.ts';

const MOST_KEPT = 50;
const KEPT_CHARACTERS = 2000;

const rejectSchema = z.object({
  version: z.literal(1),
  at: z.number(),
  name: z.string(),
  reason: z.string(),
  content: z.string(),
});

export type Reject = Omit<z.infer<typeof rejectSchema>, 'version'>;

/** Saves a note about each rejected entry, with the start of its text. The entry itself is never kept. */
export function saveRejects(paths: Paths, rejects: Reject[]): void {
  if (rejects.length === 0) return;
  for (const [index, { at, name, reason, content }] of rejects.slice(0, MOST_KEPT).entries()) {
    const note = {
      version: 1,
      at,
      name: excerpt(name) ?? '',
      reason: excerpt(reason) ?? '',
      content: content.slice(0, KEPT_CHARACTERS),
    };
    writeAtomically(`${paths.rejects}/${at}-${process.pid}-${index}.json`, JSON.stringify(note));
  }
  for (const old of listDir(paths.rejects).sort().slice(0, -MOST_KEPT))
    bestEffort(() => fs.unlinkSync(`${paths.rejects}/${old}`));
}

/** Reads the saved notes, oldest first. */
export function readRejects(paths: Paths): Reject[] {
  const notes = listDir(paths.rejects)
    .sort()
    .map((name) => readJson(`${paths.rejects}/${name}`, rejectSchema));
  return notes.filter((note) => typeof note !== 'string');
}
