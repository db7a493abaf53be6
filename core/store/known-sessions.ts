// The open sessions as they were last seen, and those that have lately ended. Any refresh may replace the file
// without a lock: each version follows from an earlier one and a board, so the next refresh makes up for a lost one.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { endedSessionSchema, openSessionSchema } from '../model/known-session.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { DIRECT_SOURCES } from '../system/sources.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    /** When the board was read that this follows from. */
    at: z.number(),
    open: z.array(openSessionSchema()),
    ended: z.array(endedSessionSchema()),
  }),
);

export type KnownSessions = Omit<z.infer<ReturnType<typeof fileSchema>>, 'version'>;

/** The file is not watched, since it changes only after one of the board's sources has. */
export function readKnownSessions(paths: Paths, cache: Cache): KnownSessions {
  const unwatched = { ...cache, sources: DIRECT_SOURCES };
  return readJsonCached(paths.knownSessions, fileSchema, unwatched) ?? { at: 0, open: [], ended: [] };
}

export function saveKnownSessions(paths: Paths, { at, open, ended }: KnownSessions): void {
  writeAtomically(paths.knownSessions, JSON.stringify({ version: 1, at, open, ended }));
}
