// How much of the board guests may fill. At a limit, only finished jobs make way for a newcomer.
import { lazy } from '../core/base/lazy.ts';
import { isRemote, machineOf } from '../core/model/origin.ts';
import { MOST_SESSIONS_PER_GUEST } from '../core/model/snapshot.ts';
import { CLOCK_STREAM, type Delivery, type StoredDelivery } from '../core/store/deliveries.ts';
import { CLAUDE_SOURCE } from './hub/protocol-v1.ts';

const SANDBOXES = { guests: 32, sessions: 1000, plural: 'sandboxes', whose: 'sandbox' };
const COMPUTERS = { guests: 64, sessions: 2000, plural: 'other computers', whose: 'remote' };

export interface Capacity {
  /** Counts `growth` more sessions for the delivery's origin, or says why there is no room for them. */
  take: (delivery: Delivery, growth: number) => string | undefined;
  /** Those that were given up to make room. */
  evicted: StoredDelivery[];
}

/** Reported sessions that have stopped, which would keep their places for hours, in the order that they make way. */
function finishedJobsAmong(held: StoredDelivery[]): StoredDelivery[] {
  // One of Claude Code is only at its prompt, and a failure has yet to be seen.
  const worth = ({ sessions: [job] }: StoredDelivery): number =>
    job?.agent === CLAUDE_SOURCE ? 2 : Number(job?.state === 'error');
  return held
    .filter(
      ({ report, sessions: [job] }) =>
        report !== undefined && (job?.state === 'ready' || job?.state === 'error'),
    )
    .sort((a, b) => worth(a) - worth(b) || a.arrivedAt - b.arrivedAt);
}

/** A job that `hasNews` is about to be replaced, and does not make way. */
export function openCapacity(held: StoredDelivery[], hasNews: (job: StoredDelivery) => boolean): Capacity {
  const spare = lazy(() => finishedJobsAmong(held).filter((job) => !hasNews(job)));
  const evicted: StoredDelivery[] = [];
  const counting = (): Map<string, number> => new Map();
  // Sandboxes that renew nothing stay for hours after they are gone, so they have places of their own.
  const renewing = counting();
  const silent = counting();
  const remote = counting();
  const countsFor = ({ origin, stream }: Delivery): Map<string, number> =>
    isRemote(origin) ? remote : stream === CLOCK_STREAM ? silent : renewing;
  const limitsFor = ({ origin }: Delivery): typeof SANDBOXES => (isRemote(origin) ? COMPUTERS : SANDBOXES);
  const totals = new Map<typeof SANDBOXES, number>();

  function count(delivery: Delivery, growth: number): void {
    const counts = countsFor(delivery);
    const limits = limitsFor(delivery);
    const own = (counts.get(delivery.origin) ?? 0) + growth;
    if (own > 0) counts.set(delivery.origin, own);
    else counts.delete(delivery.origin);
    totals.set(limits, (totals.get(limits) ?? 0) + growth);
  }

  function whyNot(delivery: Delivery, growth: number): string | undefined {
    const counts = countsFor(delivery);
    const limits = limitsFor(delivery);
    const own = counts.get(delivery.origin) ?? 0;
    if (own === 0 && counts.size >= limits.guests)
      return `the board already has ${limits.guests} ${limits.plural}`;
    if (own + growth > MOST_SESSIONS_PER_GUEST)
      return `${isRemote(delivery.origin) ? machineOf(delivery.origin) : delivery.origin} has more than ${MOST_SESSIONS_PER_GUEST} sessions`;
    return (totals.get(limits) ?? 0) + growth > limits.sessions
      ? `the board already has ${limits.sessions} ${limits.whose} sessions`
      : undefined;
  }

  /** Those whose going would help. A place among the computers is freed only by one that has nothing else. */
  function candidatesFor({ origin }: Delivery, growth: number): StoredDelivery[] {
    const left = spare().filter((job) => !evicted.includes(job));
    const jobsOf = (host: string | undefined): StoredDelivery[] => left.filter((job) => job.origin === host);
    if (!remote.has(origin) && remote.size >= COMPUTERS.guests)
      return jobsOf(left.find((job) => jobsOf(job.origin).length === remote.get(job.origin))?.origin);
    return (remote.get(origin) ?? 0) + growth > MOST_SESSIONS_PER_GUEST ? jobsOf(origin) : left;
  }

  /** Gives up as many as it takes, or none if it would never fit. */
  function makeRoom(delivery: Delivery, growth: number): boolean {
    const candidates = candidatesFor(delivery, growth);
    for (const [index, job] of candidates.entries()) {
      count(job, -job.sessions.length);
      if (whyNot(delivery, growth)) continue;
      evicted.push(...candidates.slice(0, index + 1));
      return true;
    }
    for (const job of candidates) count(job, job.sessions.length);
    return false;
  }

  for (const delivery of held) count(delivery, delivery.sessions.length);
  return {
    evicted,
    take(delivery, growth) {
      const refusal = growth > 0 ? whyNot(delivery, growth) : undefined;
      if (refusal && !(isRemote(delivery.origin) && makeRoom(delivery, growth))) return refusal;
      count(delivery, growth);
      return undefined;
    },
  };
}
