// Keeps the daemon to one process for each home: a new one either replaces the running one, or gives way.
import { rmSync } from 'node:fs';
import { Failure } from '../../core/base/errors.ts';
import { readLeaseLeft } from '../../core/daemon/lease.ts';
import { FROZEN_AFTER_MS, mayNeedRelay } from '../../core/daemon/start.ts';
import { bestEffort } from '../../core/system/files.ts';
import { readRunningPid } from '../../core/system/pid-file.ts';
import { stopProcessIn, waitUntil } from '../../core/system/stop-process.ts';
import type { System } from '../../core/system/system.ts';
import type { Role } from './role.ts';

/** Just after the machine wakes, a healthy daemon looks frozen, so it gets this long to renew its lease. */
const GRACE_MS = 2000;

/** Returns false if this process is not needed, because another does its work. */
export async function takeOver({ kind }: Role, system: System): Promise<boolean> {
  const { paths } = system;
  const [daemon, serve, relay] = [paths.daemon, paths.serve, paths.relay].map((file) =>
    readRunningPid(file, system),
  );
  if (kind === 'serve' && serve)
    throw new Failure(`serve is already running, as process ${serve}`, 'stop that one first');
  if (kind === 'relay' && relay) return false;
  if (daemon === undefined) return true;
  // A process that loses its pid file stops drawing, and goes on with its other parts.
  const takeDrawingsOnly = (): void => bestEffort(() => rmSync(paths.daemon));
  if (kind !== 'automatic') {
    // A relay whose hub is named in its environment alone has to go on.
    if (daemon === relay && !mayNeedRelay(system)) takeDrawingsOnly();
    else if (daemon !== serve) await stopProcessIn(paths.daemon, system);
    return true;
  }

  const isResponding = (): boolean => (readLeaseLeft(paths, system.now()) ?? -Infinity) > -FROZEN_AFTER_MS;
  if (await waitUntil(GRACE_MS, isResponding)) return false;
  // The user's own `serve` is left as it is, since it may only have been suspended with Ctrl+Z.
  if (daemon === serve) takeDrawingsOnly();
  else await stopProcessIn(paths.daemon, system, GRACE_MS);
  return true;
}
