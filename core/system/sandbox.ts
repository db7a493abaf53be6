// Detects whether this process runs in a sandbox, and finds the bridge: the folder shared with the host.
import { existsSync } from 'node:fs';
import { listDir, statOf } from './files.ts';
import type { Env } from './paths.ts';
import type { System } from './system.ts';

/** IS_SANDBOX is ignored, because people set it on ordinary Linux machines to run Claude Code as root. */
function isSandbox(env: Env): boolean {
  return Boolean(env.CLAUDEBAR_SANDBOX || env.SANDBOX_NAME || env.SANDBOX_ID || env.SANDBOX_VM_ID);
}

/**
 * Whether local sessions are meant for another machine's board. An empty CLAUDE_SIGNALS_DIR turns that off.
 */
export function wantsBridge({ env, paths }: System): boolean {
  const named = env.CLAUDE_SIGNALS_DIR;
  if (named === undefined) return isSandbox(env);
  return named !== '' && (isSandbox(env) || named.replace(/\/$/, '') !== paths.bridge);
}

/**
 * Searches every home folder for the bridge. A mount keeps the path that it has on the host, so the bridge is
 * in the home of a user who does not exist in the sandbox.
 */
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

export const LOCKED_BRIDGE =
  'This sandbox may not write to the bridge; on the host, give its user access, for example with setfacl -m u:1000:rwx ~/.claude-signals.';
