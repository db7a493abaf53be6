// A guest cannot renew its lease while this machine sleeps, so time asleep does not count against it.
import type { Delivery } from './guests.ts';
import type { System } from './system.ts';

/** A lease this long is a plain time limit, and may as well run out overnight. */
const LONG_LEASE_MS = 3_600_000;

export async function withinLease<T extends Delivery>(deliveries: T[], system: System): Promise<T[]> {
  const now = system.now();
  const isRecent = ({ arrivedAt, leaseMs }: Delivery): boolean => Math.abs(now - arrivedAt) < leaseMs;
  if (deliveries.every(isRecent)) return deliveries;

  const sleep = system.platform === 'darwin' ? await lastSleep(system) : undefined;
  return deliveries.filter((delivery) => {
    const { arrivedAt, arrivedAtTick, leaseMs } = delivery;
    if (isRecent(delivery)) return true;
    if (leaseMs >= LONG_LEASE_MS) return false;
    if (sleep)
      return arrivedAt + leaseMs > sleep.began && arrivedAt < sleep.ended && now - sleep.ended < leaseMs;
    // Linux stops its monotonic clock during sleep; macOS does not.
    const awake = system.ticks() - arrivedAtTick;
    return awake >= 0 && awake < leaseMs;
  });
}

async function lastSleep({ run }: System): Promise<{ began: number; ended: number } | undefined> {
  const { stdout } = await run({
    argv: ['/usr/sbin/sysctl', '-n', 'kern.sleeptime', 'kern.waketime'],
    timeoutMs: 1000,
  });
  const [began, ended] = [...stdout.matchAll(/\bsec = (\d+)/g)].map(([, seconds]) => Number(seconds) * 1000);
  return began && ended ? { began, ended } : undefined;
}
