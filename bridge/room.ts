// How much of the board guests may fill. A newcomer is refused at a limit, so that no guest can push another out.
import { CLOCK_STREAM, type Delivery } from '../core/guests.ts';
import { isRemote } from '../core/session.ts';
import { MOST_SESSIONS_PER_GUEST } from '../core/snapshot.ts';

const SANDBOXES = { guests: 32, sessions: 1000, plural: 'sandboxes', whose: 'sandbox' };
const COMPUTERS = { guests: 64, sessions: 2000, plural: 'other computers', whose: 'remote' };

export interface Room {
  /** Counts `growth` more sessions for the delivery's origin, or says why there is no room for them. */
  take: (delivery: Delivery, growth: number) => string | undefined;
}

export function openRoom(held: Delivery[]): Room {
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
      return `${delivery.origin} has more than ${MOST_SESSIONS_PER_GUEST} sessions`;
    return (totals.get(limits) ?? 0) + growth > limits.sessions
      ? `the board already has ${limits.sessions} ${limits.whose} sessions`
      : undefined;
  }

  for (const delivery of held) count(delivery, delivery.sessions.length);
  return {
    take(delivery, growth) {
      const refusal = growth > 0 ? whyNot(delivery, growth) : undefined;
      if (!refusal) count(delivery, growth);
      return refusal;
    },
  };
}
