// The folders that sessions recently ran in, which are offered for starting a new session.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import type { SessionInfo } from '../model/events.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import { isGuarded } from '../system/guarded-folders.ts';
import type { Paths } from '../system/paths.ts';
import type { System } from '../system/system.ts';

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

export function readRecentProjects(paths: Paths, cache: Cache): RecentProject[] {
  return readJsonCached(paths.projects, fileSchema, cache)?.projects ?? [];
}

export function saveRecentProjects(paths: Paths, projects: RecentProject[]): void {
  writeAtomically(paths.projects, JSON.stringify({ version: 1, projects }));
}

/** Adds these sessions' folders to the list, newest first. Returns undefined if `stored` is up to date. */
export function withProjectsInUse(
  stored: RecentProject[],
  sessions: { info: SessionInfo }[],
  now: number,
  system: System,
): RecentProject[] | undefined {
  const inUse = new Map(
    sessions
      .filter(({ info }) => info.launch === 'attended' && !info.script)
      .map(({ info }) => [info.cwd, info.terminal]),
  );
  // A session's terminal is known only from its first hook, which can come after its row.
  const lacksTerminal = ({ dir, terminal }: RecentProject): boolean =>
    Object.keys(terminal).length === 0 && Object.keys(inUse.get(dir) ?? {}).length > 0;
  const upToDate = stored.filter(
    (project) => inUse.has(project.dir) && now - project.usedAt < REFRESH_AFTER_MS && !lacksTerminal(project),
  );
  if (upToDate.length >= Math.min(inUse.size, MOST_KEPT)) return undefined;

  const due = [...inUse].filter(([dir]) => !upToDate.some((project) => project.dir === dir));
  return [
    ...due.map(([dir, terminal]) => ({ dir, usedAt: now, terminal })),
    ...upToDate,
    ...stored.filter(({ dir }) => !inUse.has(dir) && (isGuarded(dir, system) || existsSync(dir))),
  ].slice(0, MOST_KEPT);
}

/**
 * The key that identifies a folder in a click's command, which must not carry the folder's untrusted name.
 */
export function projectKey(dir: string): string {
  return hashedKey('project', dir);
}
