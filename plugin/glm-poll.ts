// Decides when to fetch the GLM Coding Plan's quota. glm-request.ts makes the request.
import type { Config } from '../core/config/settings.ts';
import { readText, writeAtomically } from '../core/system/files.ts';
import type { Paths } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';

const POLL_EVERY_MS = 15 * 60_000;

function stampFile({ cache }: Paths): string {
  return `${cache}/usage-asked`;
}

export function isGlmPollDue({ GLM_API_KEY }: Config, { paths, now }: System): boolean {
  return GLM_API_KEY !== '' && Math.abs(now() - (Number(readText(stampFile(paths))) || 0)) >= POLL_EVERY_MS;
}

/** Starts a request in a process of its own, if the user has opted in and one is due. */
export async function startGlmPollIfDue(config: Config, system: System): Promise<void> {
  const { paths, now, run } = system;
  try {
    if (!isGlmPollDue(config, system)) return;
    // The time is saved first, so that a request which fails is not repeated at every refresh.
    writeAtomically(stampFile(paths), String(now()));
  } catch {
    return;
  }
  await run({ argv: [paths.launcher, 'fetch-usage'], detached: true });
}
