// How much of the board guests may fill. At a limit, only finished jobs make way for a newcomer.
import { CLOCK_STREAM, type Delivery } from '../core/guests.ts';
import { isRemote, machineOf } from '../core/session.ts';
import { MOST_SESSIONS_PER_GUEST } from '../core/snapshot.ts';

const SANDBOXES = { guests: 32, sessions: 1000, plural: 'sandboxes', whose: 'sandbox' };
const COMPUTERS = { guests: 64, sessions: 2000, plural: 'other computers', whose: 'remote' };

export interface Room {
  /** Counts `growth` more sessions for the delivery's origin, or says why there is no room for them. */
  take: (delivery: Delivery, growth: number) => string | undefined;
  /** Those that were given up to make room. */
  evicted: Delivery[];
}

/** `spare` are finished jobs among `held`, which would otherwise keep their places for hours. */
export function openRoom(held: Delivery[], spare: Delivery[]): Room {
  const evicted: Delivery[] = [];
  const counting = (): Map<string, number> => new Map();
  // Sandboxes that renew nothing stay for hours after they are gone, so they have places of their own.
  const [renewing, silent, remote] = [counting(), counting(), counting()];
  const countsFor = ({ origin, stream }: Delivery): Map<string, number> =>
    isRemote(origin) ? remote : stream === CLOCK_STREAM ? silent : renewing;
  const limitsFor = ({ origin }: Delivery): typeof SANDBOXES => (isRemote(origin) ? COMPUTERS : SANDBOXES);
  const totals = new Map<typeof SANDBOXES, number>();

  function count(delivery: Delivery, growth: number): void {
    const [counts, limits] = [countsFor(delivery), limitsFor(delivery)];
    const own = (counts.get(delivery.origin) ?? 0) + growth;
    if (own > 0) counts.set(delivery.origin, own);
    else counts.delete(delivery.origin);
    totals.set(limits, (totals.get(limits) ?? 0) + growth);
  }

  function whyNot(delivery: Delivery, growth: number): string | undefined {
    const [counts, limits] = [countsFor(delivery), limitsFor(delivery)];
    const own = counts.get(delivery.origin) ?? 0;
    if (own === 0 && counts.size >= limits.guests)
      return `the board already has ${limits.guests} ${limits.plural}`;
    if (own + growth > MOST_SESSIONS_PER_GUEST)
      return `${isRemote(delivery.origin) ? machineOf(delivery.origin) : delivery.origin} has more than ${MOST_SESSIONS_PER_GUEST} sessions`;
    return (totals.get(limits) ?? 0) + growth > limits.sessions
      ? `the board already has ${limits.sessions} ${limits.whose} sessions`
      : undefined;
  }

  /** Gives up the oldest until it fits, or none if it never would. */
  function makeRoom(delivery: Delivery, growth: number): boolean {
    const isOwnShareFull = (remote.get(delivery.origin) ?? 0) + growth > MOST_SESSIONS_PER_GUEST;
    const candidates = spare
      .filter((job) => !evicted.includes(job) && (!isOwnShareFull || job.origin === delivery.origin))
      .sort((a, b) => a.arrivedAt - b.arrivedAt);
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
