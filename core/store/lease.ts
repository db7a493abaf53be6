// A guest cannot renew its lease while this machine sleeps, so time asleep does not count against it.
import type { System } from '../system/system.ts';
import type { Delivery } from './deliveries.ts';

/** A lease this long is a plain time limit, and may as well run out overnight. */
const LONG_LEASE_MS = 3_600_000;

export async function withinLease<T extends Delivery>(deliveries: T[], system: System): Promise<T[]> {
  const now = system.now();
  const isRecent = ({ arrivedAt, leaseMs }: Delivery): boolean => Math.abs(now - arrivedAt) < leaseMs;
  if (deliveries.every(isRecent)) return deliveries;

  const wokeAt = system.platform === 'darwin' ? await lastWake(system) : undefined;
  return deliveries.filter((delivery) => {
    const { arrivedAt, arrivedAtTick, leaseMs } = delivery;
    if (isRecent(delivery)) return true;
    if (leaseMs >= LONG_LEASE_MS) return false;
    // macOS tells only of its last sleep, which may have been one of many, so waking starts the lease anew.
    if (wokeAt) return arrivedAt < wokeAt && now - wokeAt < leaseMs;
    // Linux stops its monotonic clock during sleep; macOS does not.
    const awake = system.ticks() - arrivedAtTick;
    return awake >= 0 && awake < leaseMs;
  });
}

async function lastWake({ run }: System): Promise<number | undefined> {
  const { stdout } = await run({ argv: ['/usr/sbin/sysctl', '-n', 'kern.waketime'], timeoutMs: 1000 });
  return Number(/\bsec = (\d+)/.exec(stdout)?.[1]) * 1000 || undefined;
}
