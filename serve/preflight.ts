// The checks that `claudebar serve` makes before it takes the daemon's place, so that a `serve` which cannot
// start leaves the daemon running.
import { loadConfig } from '../core/config/load.ts';
import { readRunningPid } from '../core/system/pid-file.ts';
import type { System } from '../core/system/system.ts';
import { assertListenable } from './http/listen.ts';
import { addressesOf, needsServe } from './settings.ts';
import { assertServable } from './validate.ts';

export async function assertServeCanStart(givenPort: number | undefined, system: System): Promise<void> {
  const { paths, env } = system;
  const loaded = loadConfig(paths, env);
  assertServable(loaded);
  // The takeover refuses a second `serve` in its own words.
  if (readRunningPid(paths.serve, system)) return;
  const inFile = loadConfig(paths, {}).config;
  const daemonPort = needsServe(inFile) && readRunningPid(paths.daemon, system) ? inFile.BUSYBAR_PORT : 0;
  await assertListenable(addressesOf(loaded.config), givenPort ?? loaded.config.BUSYBAR_PORT, daemonPort);
}
