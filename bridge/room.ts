// How much of the board guests may fill. A newcomer is refused at a limit, so that no guest can push another out.
import { CLOCK_STREAM, type Delivery } from '../core/guests.ts';
import { MOST_SESSIONS_PER_GUEST } from '../core/snapshot.ts';

const MOST_GUESTS = 32;
const MOST_SESSIONS = 1000;

export interface Room {
  /** Counts `growth` more sessions for the delivery's origin, or says why there is no room for them. */
  take: (delivery: Delivery, growth: number) => string | undefined;
}

export function openRoom(held: Delivery[]): Room {
  // Guests that renew nothing stay for hours after they are gone, so they have places of their own.
  const [renewing, silent] = [new Map<string, number>(), new Map<string, number>()];
  const countsFor = ({ stream }: Delivery): Map<string, number> =>
    stream === CLOCK_STREAM ? silent : renewing;
  let total = 0;

  function count(delivery: Delivery, growth: number): void {
    const counts = countsFor(delivery);
    const own = (counts.get(delivery.origin) ?? 0) + growth;
    if (own > 0) counts.set(delivery.origin, own);
    else counts.delete(delivery.origin);
    total += growth;
  }

  function whyNot(delivery: Delivery, growth: number): string | undefined {
    const counts = countsFor(delivery);
    const own = counts.get(delivery.origin) ?? 0;
    if (own === 0 && counts.size >= MOST_GUESTS) return `the board already has ${MOST_GUESTS} sandboxes`;
    if (own + growth > MOST_SESSIONS_PER_GUEST)
      return `${delivery.origin} has more than ${MOST_SESSIONS_PER_GUEST} sessions`;
    return total + growth > MOST_SESSIONS
      ? `the board already has ${MOST_SESSIONS} sandbox sessions`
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
