// Stores the last check for a newer release, and starts the next when it is due. The request itself is made
// by `claudebar update`, in a process of its own.
import { hoursToMilliseconds } from 'date-fns/hoursToMilliseconds';
import * as z from 'zod/mini';
import { lazy } from '../core/base/lazy.ts';
import type { Config } from '../core/config/settings.ts';
import { readJsonCached } from '../core/system/cache.ts';
import { writeAtomically } from '../core/system/files.ts';
import { VERSION } from '../core/system/installed-release.ts';
import type { Paths } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import packageJson from '../package.json' with { type: 'json' };

/** A tag goes into a link and a command line, so only a plain version number is accepted. */
export const RELEASE_TAG = /^v?\d+\.\d+\.\d+$/;

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    checkedAt: z.number(),
    /** The release that was running when `newer` was found to be newer. */
    comparedWith: z.string(),
    newer: z.nullable(z.string().check(z.regex(RELEASE_TAG))),
  }),
);

export interface Update {
  tag: string;
  notesUrl: string;
  command: string;
}

/** The GitHub repository that releases come from, as "owner/name". */
export function releaseRepositoryOf(
  config: Config,
  manifest: { version: string; repository?: string | { url: string } } = packageJson,
): string | undefined {
  const url = typeof manifest.repository === 'object' ? manifest.repository.url : manifest.repository;
  return (
    config.UPDATE_REPOSITORY ||
    /(?:^|^github:|github\.com[/:])([\w-]+\/[\w.-]+?)(?:\.git)?$/.exec(url ?? '')?.[1]
  );
}

export function updateTo(tag: string, repository: string): Update {
  return {
    tag,
    notesUrl: `https://github.com/${repository}/releases/tag/${tag}`,
    command: `npx 'github:${repository}#${tag}' install`,
  };
}

export function saveCheck(paths: Paths, newer: string | null, checkedAt: number): void {
  writeAtomically(paths.release, JSON.stringify({ version: 1, checkedAt, comparedWith: VERSION, newer }));
}

export function readLastCheck(paths: Paths): { checkedAt: number; newer: string | null } {
  const stored = readJsonCached(paths.release, fileSchema);
  return stored?.comparedWith === VERSION ? stored : { checkedAt: 0, newer: null };
}

/** The repository to check automatically, or undefined if the user has turned the check off. */
function watchedRepository(config: Config): string | undefined {
  return config.UPDATE_CHECK_HOURS === 0 ? undefined : releaseRepositoryOf(config);
}

/** The newer release that the last check found, if any. */
export function readKnownUpdate(config: Config, paths: Paths): Update | null {
  const repository = watchedRepository(config);
  const newer = repository && readLastCheck(paths).newer;
  return newer ? updateTo(newer, repository) : null;
}

export function isReleaseCheckDue(config: Config, { paths, now }: System): boolean {
  if (!watchedRepository(config)) return false;
  return Math.abs(now() - readLastCheck(paths).checkedAt) >= hoursToMilliseconds(config.UPDATE_CHECK_HOURS);
}

export async function startReleaseCheckIfDue(config: Config, system: System): Promise<void> {
  const { paths, now, run } = system;
  if (!isReleaseCheckDue(config, system)) return;
  try {
    // The time is saved first, so that a check which fails is not repeated at every refresh.
    saveCheck(paths, readLastCheck(paths).newer, now());
  } catch {
    return;
  }
  await run({ argv: [paths.launcher, 'update'], detached: true });
}
