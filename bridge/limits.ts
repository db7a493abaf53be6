// Limits on the number of guests and of their sessions. At a limit, only finished jobs (sessions from v1
// reports that have stopped) are evicted to make room for new sessions.
import { lazy } from '../core/base/lazy.ts';
import { isRemote, machineOf } from '../core/model/origin.ts';
import { MOST_SESSIONS_PER_GUEST } from '../core/model/snapshot.ts';
import { CLOCK_STREAM, type Delivery, type StoredDelivery } from '../core/store/deliveries.ts';
import { CLAUDE_SOURCE } from './hub/protocol-v1.ts';

const SANDBOXES = { guests: 32, sessions: 1000, plural: 'sandboxes', adjective: 'sandbox' };
const COMPUTERS = { guests: 64, sessions: 2000, plural: 'other computers', adjective: 'remote' };

export interface Capacity {
  /** Counts `growth` more sessions for the delivery's origin, or says why there is no room for them. */
  reserve: (delivery: Delivery, growth: number) => string | undefined;
  /** The stored deliveries that were evicted to make room. */
  evicted: StoredDelivery[];
}

/** The finished jobs, in order of eviction. Left alone, they would count against the limits for hours. */
function finishedJobsAmong(stored: StoredDelivery[]): StoredDelivery[] {
  // Claude Code's sessions go last, since they are only waiting at the prompt. Failed jobs go after the other
  // jobs, since the user has yet to see the failure.
  const evictionRank = ({ sessions: [job] }: StoredDelivery): number =>
    job?.agent === CLAUDE_SOURCE ? 2 : Number(job?.state === 'error');
  return stored
    .filter(
      ({ report, sessions: [job] }) =>
        report !== undefined && (job?.state === 'ready' || job?.state === 'error'),
    )
    .sort((a, b) => evictionRank(a) - evictionRank(b) || a.arrivedAt - b.arrivedAt);
}

/** A job for which `isBeingReplaced` is true is about to get a newer delivery, and is never evicted. */
export function openCapacity(
  stored: StoredDelivery[],
  isBeingReplaced: (job: StoredDelivery) => boolean,
): Capacity {
  const evictable = lazy(() => finishedJobsAmong(stored).filter((job) => !isBeingReplaced(job)));
  const evicted: StoredDelivery[] = [];
  // Sessions per origin. Sandboxes that send no heartbeat stay listed for hours after they are gone, so they
  // are counted separately against the limit on guests.
  const renewing = new Map<string, number>();
  const nonRenewing = new Map<string, number>();
  const remote = new Map<string, number>();
  const countsFor = ({ origin, stream }: Delivery): Map<string, number> =>
    isRemote(origin) ? remote : stream === CLOCK_STREAM ? nonRenewing : renewing;
  const limitsFor = ({ origin }: Delivery): typeof SANDBOXES => (isRemote(origin) ? COMPUTERS : SANDBOXES);
  const totals = new Map<typeof SANDBOXES, number>();

  function count(delivery: Delivery, growth: number): void {
    const counts = countsFor(delivery);
    const limits = limitsFor(delivery);
    const originCount = (counts.get(delivery.origin) ?? 0) + growth;
    if (originCount > 0) counts.set(delivery.origin, originCount);
    else counts.delete(delivery.origin);
    totals.set(limits, (totals.get(limits) ?? 0) + growth);
  }

  function refusalFor(delivery: Delivery, growth: number): string | undefined {
    const counts = countsFor(delivery);
    const limits = limitsFor(delivery);
    const originCount = counts.get(delivery.origin) ?? 0;
    if (originCount === 0 && counts.size >= limits.guests)
      return `the board already has ${limits.guests} ${limits.plural}`;
    if (originCount + growth > MOST_SESSIONS_PER_GUEST)
      return `${isRemote(delivery.origin) ? machineOf(delivery.origin) : delivery.origin} has more than ${MOST_SESSIONS_PER_GUEST} sessions`;
    return (totals.get(limits) ?? 0) + growth > limits.sessions
      ? `the board already has ${limits.sessions} ${limits.adjective} sessions`
      : undefined;
  }

  /**
   * The jobs whose eviction would help the delivery to fit. At the limit on computers, that means all the
   * jobs of one computer that has no other sessions.
   */
  function candidatesFor({ origin }: Delivery, growth: number): StoredDelivery[] {
    const remaining = evictable().filter((job) => !evicted.includes(job));
    const jobsOf = (computer: string | undefined): StoredDelivery[] =>
      remaining.filter((job) => job.origin === computer);
    if (!remote.has(origin) && remote.size >= COMPUTERS.guests)
      return jobsOf(remaining.find((job) => jobsOf(job.origin).length === remote.get(job.origin))?.origin);
    return (remote.get(origin) ?? 0) + growth > MOST_SESSIONS_PER_GUEST ? jobsOf(origin) : remaining;
  }

  /**
   * Evicts as many jobs as the delivery needs, or none if it would not fit even then. Returns whether it
   * fits.
   */
  function makeRoom(delivery: Delivery, growth: number): boolean {
    const candidates = candidatesFor(delivery, growth);
    for (const [index, job] of candidates.entries()) {
      count(job, -job.sessions.length);
      if (refusalFor(delivery, growth)) continue;
      evicted.push(...candidates.slice(0, index + 1));
      return true;
    }
    for (const job of candidates) count(job, job.sessions.length);
    return false;
  }

  for (const delivery of stored) count(delivery, delivery.sessions.length);
  return {
    evicted,
    reserve(delivery, growth) {
      const refusal = growth > 0 ? refusalFor(delivery, growth) : undefined;
      if (refusal && !(isRemote(delivery.origin) && makeRoom(delivery, growth))) return refusal;
      count(delivery, growth);
      return undefined;
    },
  };
}
