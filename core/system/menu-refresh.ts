// A hook that blocks a session has the menu redrawn at once. The hook only picks an exit code; the launcher
// runs the command in the background, which costs the agent far less than Node starting a process would.
import { bestEffort, statOf, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';
import type { Command } from './run.ts';
import type { System } from './system.ts';

interface MenuRefresh {
  host: string;
  exitCode: number;
  argv: Command['argv'];
}

// Argos has none: it can only reload all of its plugins, which closes their menus.
export const MENU_REFRESHES: MenuRefresh[] = [
  { host: 'swiftbar', exitCode: 70, argv: ['open', '-g', 'swiftbar://refreshplugin?name=claudebar'] },
  {
    host: 'xbar',
    exitCode: 71,
    argv: ['open', '-g', 'xbar://app.xbarapp.com/refreshPlugin?path=claudebar.3s.ts'],
  },
  { host: 'waybar', exitCode: 73, argv: ['pkill', '-RTMIN+9', '-x', 'waybar'] },
];

const COUNTS_AS_RUNNING_MS = 20_000;

function sinceLastDrawing(paths: Paths, host: string, now: number): number {
  return now - (statOf(`${paths.cache}/${host}.drew`)?.mtimeMs ?? 0);
}

export function noteDrawing(paths: Paths, host: string, now: number): void {
  bestEffort(() => {
    if (sinceLastDrawing(paths, host, now) > COUNTS_AS_RUNNING_MS / 2)
      writeAtomically(`${paths.cache}/${host}.drew`, '');
  });
}

export function isMenuHostRunning(host: string, { paths, now }: System): boolean {
  return sinceLastDrawing(paths, host, now()) < COUNTS_AS_RUNNING_MS;
}

/** Opening its URL would start a host that the user has quit, so only one that drew lately is nudged. */
export function runningMenuRefresh(system: System): MenuRefresh | undefined {
  return MENU_REFRESHES.find(({ host }) => isMenuHostRunning(host, system));
}

export async function refreshMenu(system: System): Promise<void> {
  const argv = runningMenuRefresh(system)?.argv;
  if (argv) await system.run({ argv, timeoutMs: 2000 });
}
