// Whether this machine's sessions are meant for another's board, and so need a relay.
import { readText } from './files.ts';
import { readRunningPid } from './pid-file.ts';
import { findBridge } from './sandbox.ts';
import type { System } from './system.ts';

/** What a hook exits with to have the launcher start the relay. */
export const START_RELAY = 72;

export function isRelayRunning(system: System): boolean {
  return readRunningPid(system.paths.relay, system) !== undefined;
}

/** A hook cannot afford to parse the config. A wrong yes only starts a relay that leaves at once. */
export function mayHaveHub({ env, paths }: System): boolean {
  try {
    return Boolean(env.BUSYBAR_HUB ?? /^[^#\n]*BUSYBAR_HUB\W+http/im.test(readText(paths.config) ?? ''));
  } catch {
    return false;
  }
}

/** For commands. A hook leaves this to the launcher. */
export async function ensureRelay(system: System): Promise<void> {
  if ((findBridge(system) || mayHaveHub(system)) && !isRelayRunning(system))
    await system.run({ argv: [system.paths.launcher, 'bridge', 'relay'], detached: true });
}
