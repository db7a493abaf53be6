// Checks for and starts the relay: the process that sends local sessions to another machine's board.
import { readText } from './files.ts';
import { readRunningPid } from './pid-file.ts';
import { findBridge } from './sandbox.ts';
import type { System } from './system.ts';

/** The exit code with which a hook asks the launcher to start the relay. */
export const START_RELAY = 72;

export function isRelayRunning(system: System): boolean {
  return readRunningPid(system.paths.relay, system) !== undefined;
}

/**
 * Guesses whether a hub is configured, because parsing the config is too slow for a hook. A false positive
 * only starts a relay that exits at once.
 */
export function mayHaveHub({ env, paths }: System): boolean {
  try {
    return Boolean(env.BUSYBAR_HUB ?? /^[^#\n]*BUSYBAR_HUB\W+http/im.test(readText(paths.config) ?? ''));
  } catch {
    return false;
  }
}

/** Starts the relay if it is needed and not running. Commands call this; a hook exits with START_RELAY. */
export async function ensureRelay(system: System): Promise<void> {
  if ((findBridge(system) || mayHaveHub(system)) && !isRelayRunning(system))
    await system.run({ argv: [system.paths.launcher, 'bridge', 'relay'], detached: true });
}
