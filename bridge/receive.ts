// Takes deliveries into the store, whichever transport brought them.
import { type Delivery, readGuests, removeSpent, saveDelivery, slotOf, supersedes } from '../core/guests.ts';
import { withinLease } from '../core/lease.ts';
import { MOST_SESSIONS_PER_GUEST, type Snapshot } from '../core/snapshot.ts';
import type { System } from '../core/system.ts';

export const RENEW_EVERY_MS = 10_000;
/** Three missed renewals, and a little more. */
const LEASE_MS = 35_000;
export const OLDEST_AGE_MS = 30 * 24 * 3_600_000;
const MOST_GUESTS = 32;
const MOST_SESSIONS = 1000;
const MOST_ENDINGS = 1000;

export type Arrival = Pick<Delivery, 'arrivedAt' | 'arrivedAtTick'>;

export interface Receipt {
  refused: Map<Delivery, string>;
  /** Some session has just come to need the user. */
  isUrgent: boolean;
}

export function deliveryOf(
  { name, stream, sequence, sessions }: Snapshot,
  kind: 'sbx',
  arrival: Arrival,
): Delivery {
  const dated = sessions.map(({ age, ...session }) => ({
    ...session,
    since: Math.round(arrival.arrivedAt - Math.min(Math.max(age, 0), OLDEST_AGE_MS)),
  }));
  return {
    version: 1,
    origin: `${kind}:${name}`,
    slot: 'all',
    stream,
    sequence,
    ...arrival,
    leaseMs: LEASE_MS,
    sessions: dated,
  };
}

/** Working out `since` anew for each renewal would make it wander, and a row's marks and alerts hang on it. */
function withSteadyTimes(delivery: Delivery, earlier: Delivery | undefined): Delivery {
  const sessions = delivery.sessions.map((session) => {
    const { id, agent, state, turn } = session;
    const same = earlier?.sessions.find(
      (old) => old.id === id && old.agent === agent && old.state === state && old.turn === turn,
    );
    return same ? { ...session, since: same.since } : session;
  });
  return { ...delivery, sessions };
}

export async function receive(deliveries: Delivery[], system: System): Promise<Receipt> {
  const newest = new Map<string, Delivery>();
  for (const delivery of deliveries) {
    const rival = newest.get(slotOf(delivery));
    if (!rival || supersedes(delivery, rival)) newest.set(slotOf(delivery), delivery);
  }
  const { current, spent } = readGuests(system.paths);
  const alive = await withinLease([...current.values()], system);
  spent.push(
    ...[...current.values()].filter((delivery) => !alive.includes(delivery)).map(({ file }) => file),
  );
  const held = new Map(alive.map((delivery) => [slotOf(delivery), delivery]));
  const sessionsOf = new Map<string, number>();
  const count = (origin: string, growth: number): void => {
    if (growth !== 0) sessionsOf.set(origin, (sessionsOf.get(origin) ?? 0) + growth);
  };
  for (const { origin, sessions } of alive) count(origin, sessions.length);
  let endings = alive.filter(({ sessions }) => sessions.length === 0).length;

  const receipt: Receipt = { refused: new Map(), isUrgent: false };
  // Endings first, since they make room; then the most recent, which are the ones to keep if room runs out.
  const ordered = [...newest.values()].sort(
    (a, b) => Math.sign(a.sessions.length) - Math.sign(b.sessions.length) || b.arrivedAt - a.arrivedAt,
  );
  for (const delivery of ordered) {
    const earlier = held.get(slotOf(delivery));
    if (earlier && !supersedes(delivery, earlier)) continue;
    // An ending is stored to outrank a late record, which is not worth room without limit.
    if (delivery.sessions.length === 0 && !earlier && endings++ >= MOST_ENDINGS) continue;
    const growth = delivery.sessions.length - (earlier?.sessions.length ?? 0);
    const refusal = whyNoRoom(delivery.origin, growth, sessionsOf);
    if (refusal) {
      receipt.refused.set(delivery, refusal);
      continue;
    }
    count(delivery.origin, growth);
    const steady = withSteadyTimes(delivery, earlier);
    saveDelivery(system.paths, steady);
    if (earlier) spent.push(earlier.file);
    receipt.isUrgent ||= steady.sessions.some(
      ({ state, since }) =>
        state !== 'ready' && state !== 'working' && !earlier?.sessions.some((old) => old.since === since),
    );
  }
  removeSpent({ spent });
  return receipt;
}

/** A newcomer is refused at a limit, so that no guest can push another one out. */
function whyNoRoom(
  origin: string,
  growth: number,
  sessionsOf: ReadonlyMap<string, number>,
): string | undefined {
  if (growth <= 0) return undefined;
  const own = sessionsOf.get(origin) ?? 0;
  const counts = [...sessionsOf.values()].filter(Boolean);
  if (own === 0 && counts.length >= MOST_GUESTS) return `the board already has ${MOST_GUESTS} sandboxes`;
  if (own + growth > MOST_SESSIONS_PER_GUEST)
    return `${origin} has more than ${MOST_SESSIONS_PER_GUEST} sessions`;
  const total = counts.reduce((sum, count) => sum + count, growth);
  return total > MOST_SESSIONS ? `the board already has ${MOST_SESSIONS} sandbox sessions` : undefined;
}
