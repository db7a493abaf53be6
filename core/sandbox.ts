// Whether this is the inside of a sandbox, where its bridge is, and whether its relay runs.
import { existsSync } from 'node:fs';
import { listDir, readText, statOf } from './files.ts';
import type { Env } from './paths.ts';
import type { System } from './system.ts';

/** What a hook exits with to have the launcher start the relay. */
export const START_RELAY = 72;

/** Not IS_SANDBOX, which people set on plain Linux hosts to run Claude Code as root. */
function isSandbox(env: Env): boolean {
  return Boolean(env.CLAUDEBAR_SANDBOX || env.SANDBOX_NAME || env.SANDBOX_ID || env.SANDBOX_VM_ID);
}

/** Sessions here are meant for another machine's board. An empty CLAUDE_SIGNALS_DIR says that they are not. */
export function wantsBridge({ env, paths }: System): boolean {
  const named = env.CLAUDE_SIGNALS_DIR;
  if (named === undefined) return isSandbox(env);
  return named !== '' && (isSandbox(env) || named.replace(/\/$/, '') !== paths.bridge);
}

/** A mount keeps its path from the host, so the bridge is in the home of a user who does not exist here. */
export function findBridge(system: System, homeRoots = ['/Users', '/home']): string | undefined {
  if (!wantsBridge(system)) return undefined;
  const named = system.env.CLAUDE_SIGNALS_DIR;
  const found = named
    ? [named]
    : homeRoots.flatMap((root) => listDir(root).map((user) => `${root}/${user}/.claude-signals`));
  const mounted = found.filter((dir) => existsSync(dir) && statOf(dir)?.isDirectory());
  return mounted.find((dir) => dir !== system.paths.bridge) ?? mounted[0];
}

export const NO_BRIDGE =
  'The bridge is not mounted, so this sandbox cannot reach the board; create it again with ~/.claude-signals as an extra path.';

/** The pid and start of a process, as the relay writes them into its file. */
export function relayStamp(pid: number, { findProcess }: System): string | undefined {
  const running = findProcess([pid]).get(pid);
  return running && `1 ${pid} ${running.startTicks ?? running.startedAt}`;
}

export function isRelayRunning(system: System): boolean {
  const stamp = readText(system.paths.relay);
  return stamp !== undefined && stamp === relayStamp(Number(stamp.split(' ')[1]), system);
}

export const LOCKED_BRIDGE =
  'This sandbox may not write to the bridge; on the host, give its user access, for example with setfacl -m u:1000:rwx ~/.claude-signals.';
