// A delivery is valid for the length of its lease. A guest cannot renew the lease while this machine sleeps,
// so time asleep is not counted.
import type { System } from '../system/system.ts';
import type { Delivery } from './deliveries.ts';

/** A lease of this length or more is a plain time limit, so time asleep does count against it. */
const LONG_LEASE_MS = 3_600_000;

export async function filterUnexpired<T extends Delivery>(deliveries: T[], system: System): Promise<T[]> {
  const now = system.now();
  const isRecent = ({ arrivedAt, leaseMs }: Delivery): boolean => Math.abs(now - arrivedAt) < leaseMs;
  if (deliveries.every(isRecent)) return deliveries;

  const wokeAt = system.platform === 'darwin' ? await readLastWakeTime(system) : undefined;
  return deliveries.filter((delivery) => {
    const { arrivedAt, arrivedAtTick, leaseMs } = delivery;
    if (isRecent(delivery)) return true;
    if (leaseMs >= LONG_LEASE_MS) return false;
    // macOS reports only its last wake, and may have slept many times, so waking restarts the lease.
    if (wokeAt) return arrivedAt < wokeAt && now - wokeAt < leaseMs;
    // Linux stops its monotonic clock during sleep; macOS does not.
    const awakeMs = system.ticks() - arrivedAtTick;
    return awakeMs >= 0 && awakeMs < leaseMs;
  });
}

async function readLastWakeTime({ run }: System): Promise<number | undefined> {
  const { stdout } = await run({ argv: ['/usr/sbin/sysctl', '-n', 'kern.waketime'], timeoutMs: 1000 });
  return Number(/\bsec = (\d+)/.exec(stdout)?.[1]) * 1000 || undefined;
}
