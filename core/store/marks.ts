// What the user did to a row. One file per session and kind of mark, so that two clicks never race.
import { existsSync, rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { STATES } from '../model/states.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const KINDS = ['dismissed', 'seen', 'unread', 'snoozed', 'cleared', 'forgotten', 'resumed'] as const;
const markSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    at: z.number(),
    state: z.enum(STATES),
    since: z.optional(z.number()),
    until: z.optional(z.number()),
  }),
);

export type MarkKind = (typeof KINDS)[number];
/** When the mark was set, the state that the session had then, when that state began and, for a snooze, its end. */
export type Mark = Omit<z.infer<ReturnType<typeof markSchema>>, 'version'>;
export type Marks = Partial<Record<MarkKind, Mark>>;

export function setMark(paths: Paths, key: string, kind: MarkKind, mark: Mark): void {
  writeAtomically(`${paths.marks}/${key}.${kind}.json`, JSON.stringify({ version: 1, ...mark }));
}

export function clearMark(paths: Paths, key: string, kind: MarkKind): void {
  rmSync(`${paths.marks}/${key}.${kind}.json`, { force: true });
}

export function setSeenMark(paths: Paths, key: string, mark: Mark): void {
  setMark(paths, key, 'seen', mark);
  clearMark(paths, key, 'unread');
}

export function readMarks(paths: Paths, cache: Cache): { byKey: Map<string, Marks>; damaged: string[] } {
  const byKey = new Map<string, Marks>();
  const damaged: string[] = [];
  for (const name of cache.sources.listDir(paths.marks)) {
    const [key = ''] = name.split('.');
    const kind = KINDS.find((known) => name === `${key}.${known}.json`);
    if (!kind) continue;
    const file = `${paths.marks}/${name}`;
    const mark = readJsonCached(file, markSchema, cache);
    if (mark) byKey.set(key, { ...byKey.get(key), [kind]: mark });
    else if (existsSync(file)) damaged.push(file);
  }
  return { byKey, damaged };
}
