// Decides when to fetch the GLM Coding Plan's quota. glm-request.ts makes the request.
import type { Config } from '../core/config/settings.ts';
import { bestEffort, readText, writeAtomically } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';

const POLL_EVERY_MS = 15 * 60_000;

/** Starts a request in a process of its own, if the user has opted in and one is due. */
export async function startGlmPollIfDue({ GLM_API_KEY }: Config, { paths, now, run }: System): Promise<void> {
  const stampFile = `${paths.cache}/usage-asked`;
  let isTimeSaved = false;
  // The time is saved first, so that a request which fails is not repeated at every refresh.
  bestEffort(() => {
    if (!GLM_API_KEY || Math.abs(now() - (Number(readText(stampFile)) || 0)) < POLL_EVERY_MS) return;
    writeAtomically(stampFile, String(now()));
    isTimeSaved = true;
  });
  if (isTimeSaved) await run({ argv: [paths.launcher, 'fetch-usage'], detached: true });
}
