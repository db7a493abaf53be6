import type { Config } from '../core/config/settings.ts';
import { bestEffort, readText, writeAtomically } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';

const ASK_EVERY_MS = 15 * 60_000;

/** Starts a request in a process of its own, if the user has opted in and one is due. */
export async function startGlmPollIfDue({ GLM_API_KEY }: Config, { paths, now, run }: System): Promise<void> {
  const stamp = `${paths.cache}/usage-asked`;
  let isNoted = false;
  // Noted first, so that a request which fails is not repeated at every drawing.
  bestEffort(() => {
    if (!GLM_API_KEY || Math.abs(now() - (Number(readText(stamp)) || 0)) < ASK_EVERY_MS) return;
    writeAtomically(stamp, String(now()));
    isNoted = true;
  });
  if (isNoted) await run({ argv: [paths.launcher, 'fetch-usage'], detached: true });
}
