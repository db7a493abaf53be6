// The folders that sessions were lately run in, for starting new ones.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import type { SessionInfo } from '../model/events.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { bestEffort, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    projects: z.array(
      z.object({ dir: z.string(), usedAt: z.number(), terminal: z.record(z.string(), z.string()) }),
    ),
  }),
);

export type RecentProject = z.infer<ReturnType<typeof fileSchema>>['projects'][number];

const MOST_KEPT = 10;
const REFRESH_AFTER_MS = 3_600_000;

/** Newest first, after noting the folders of these sessions. */
export function recentProjects(
  paths: Paths,
  cache: Cache,
  sessions: { info: SessionInfo }[],
  now: number,
): RecentProject[] {
  const stored = readJsonCached(paths.projects, fileSchema, cache)?.projects ?? [];
  const inUse = new Map(
    sessions
      .filter(({ info }) => info.launch === 'attended' && !info.script)
      .map(({ info }) => [info.cwd, info.terminal]),
  );
  const upToDate = stored.filter(({ dir, usedAt }) => inUse.has(dir) && now - usedAt < REFRESH_AFTER_MS);
  if (upToDate.length >= Math.min(inUse.size, MOST_KEPT)) return stored;

  const due = [...inUse].filter(([dir]) => !upToDate.some((project) => project.dir === dir));
  const projects = [
    ...due.map(([dir, terminal]) => ({ dir, usedAt: now, terminal })),
    ...upToDate,
    ...stored.filter(({ dir }) => !inUse.has(dir) && existsSync(dir)),
  ].slice(0, MOST_KEPT);
  if (existsSync(paths.home))
    bestEffort(() => writeAtomically(paths.projects, JSON.stringify({ version: 1, projects })));
  return projects;
}
