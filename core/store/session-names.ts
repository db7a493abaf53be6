// The user's names for single sessions, one file each.
import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    /** The key of the session that has the name. */
    key: z.string().check(z.regex(/^[\w-]+$/)),
    name: z.string(),
    /** The session's process, in which the name passes to the next conversation. */
    processKey: z.nullable(z.string()),
    /** When the session was last known to be live, to within a day. */
    at: z.number(),
  }),
);

export type SessionName = Omit<z.infer<ReturnType<typeof fileSchema>>, 'version'>;

export function saveSessionName(paths: Paths, stored: SessionName): void {
  writeAtomically(`${paths.sessionNames}/${stored.key}.json`, JSON.stringify({ ...stored, version: 1 }));
}

export function removeSessionName(paths: Paths, key: string): void {
  rmSync(`${paths.sessionNames}/${key}.json`, { force: true });
}

export function readSessionNames(paths: Paths, cache: Cache): SessionName[] {
  return cache.sources
    .listDir(paths.sessionNames)
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => readJsonCached(`${paths.sessionNames}/${file}`, fileSchema, cache) ?? []);
}
