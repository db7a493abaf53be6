// Makes the menu host redraw at once, as when a hook finds that a session is blocked. A hook only picks an
// exit code, and the launcher runs the matching command in the background. That delays the agent far less
// than starting a process from Node would.
import { bestEffort, statOf, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';
import type { Command } from './run.ts';
import type { System } from './system.ts';

interface MenuRefresh {
  host: string;
  exitCode: number;
  argv: Command['argv'];
}

// Argos has no entry: it can only reload all of its plugins, which closes their menus.
export const MENU_REFRESHES: MenuRefresh[] = [
  { host: 'swiftbar', exitCode: 70, argv: ['open', '-g', 'swiftbar://refreshplugin?name=claudebar'] },
  {
    host: 'xbar',
    exitCode: 71,
    argv: ['open', '-g', 'xbar://app.xbarapp.com/refreshPlugin?path=claudebar.3s.ts'],
  },
  { host: 'waybar', exitCode: 73, argv: ['pkill', '-RTMIN+9', '-x', 'waybar'] },
];

const HEARTBEAT_TIMEOUT_MS = 20_000;

function readHeartbeatAge(paths: Paths, host: string, now: number): number {
  return now - (statOf(`${paths.cache}/${host}.drew`)?.mtimeMs ?? 0);
}

/** Touches the menu host's heartbeat file, which tells other processes that it is running. */
export function touchMenuHeartbeat(paths: Paths, host: string, now: number): void {
  bestEffort(() => {
    if (readHeartbeatAge(paths, host, now) > HEARTBEAT_TIMEOUT_MS / 2)
      writeAtomically(`${paths.cache}/${host}.drew`, '');
  });
}

export function isMenuHostRunning(host: string, { paths, now }: System): boolean {
  return readHeartbeatAge(paths, host, now()) < HEARTBEAT_TIMEOUT_MS;
}

/**
 * How to refresh the menu host that drew recently, if any. Other menu hosts are left alone, because opening
 * the URL would start one that the user has quit.
 */
export function findMenuRefresh(system: System): MenuRefresh | undefined {
  return MENU_REFRESHES.find(({ host }) => isMenuHostRunning(host, system));
}

export async function refreshMenu(system: System): Promise<void> {
  const argv = findMenuRefresh(system)?.argv;
  if (argv) await system.run({ argv, timeoutMs: 2000 });
}
