// A hook that blocks a session has the menu redrawn at once. The hook only picks an exit code; the launcher
// opens the URL in the background, which costs the agent far less than Node starting a process would.
import { statOf, tidy, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';

export const NUDGES = [
  { host: 'swiftbar', exitCode: 70, url: 'swiftbar://refreshplugin?name=claudebar' },
  { host: 'xbar', exitCode: 71, url: 'xbar://app.xbarapp.com/refreshPlugin?path=claudebar.3s.ts' },
];

/** Opening its URL would start a host that the user has quit, so only one that drew lately is nudged. */
const COUNTS_AS_RUNNING_MS = 20_000;

function sinceLastDrawing(paths: Paths, host: string, now: number): number {
  return now - (statOf(`${paths.cache}/${host}.drew`)?.mtimeMs ?? 0);
}

export function noteDrawing(paths: Paths, host: string, now: number): void {
  tidy(() => {
    if (sinceLastDrawing(paths, host, now) > COUNTS_AS_RUNNING_MS / 2)
      writeAtomically(`${paths.cache}/${host}.drew`, '');
  });
}

export function runningHost(paths: Paths, now: number): (typeof NUDGES)[number] | undefined {
  return NUDGES.find(({ host }) => sinceLastDrawing(paths, host, now) < COUNTS_AS_RUNNING_MS);
}
