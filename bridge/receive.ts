// Takes deliveries into the store, whichever transport brought them.
import type { Snapshot } from '../core/model/snapshot.ts';
import { isHalted } from '../core/model/states.ts';
import {
  type Delivery,
  readLiveDeliveries,
  removeObsolete,
  saveDelivery,
  slotOf,
  type StoredDeliveries,
  supersedes,
} from '../core/store/deliveries.ts';
import type { System } from '../core/system/system.ts';
import { type Capacity, openCapacity } from './limits.ts';

export const RENEW_LEASE_EVERY_MS = 10_000;
/** Three missed renewals, and a little more. */
const LEASE_MS = 35_000;
export const OLDEST_AGE_MS = 30 * 24 * 3_600_000;
const MOST_ENDINGS = 1000;

export type Arrival = Pick<Delivery, 'arrivedAt' | 'arrivedAtTick'>;

export interface Receipt {
  refused: Map<Delivery, string>;
  /** Some session has just come to need the user. */
  isUrgent: boolean;
}

export function deliveryOf(
  { name, stream, sequence, sessions }: Snapshot,
  kind: 'sbx' | 'remote',
  arrival: Arrival,
  slot = 'all',
): Delivery {
  const dated = sessions.map(({ age, ...session }) => ({
    ...session,
    since: Math.round(arrival.arrivedAt - Math.min(Math.max(age, 0), OLDEST_AGE_MS)),
  }));
  return {
    version: 1,
    origin: `${kind}:${name}`,
    slot,
    stream,
    sequence,
    ...arrival,
    leaseMs: LEASE_MS,
    sessions: dated,
  };
}

function withSteadyTimes(delivery: Delivery, earlier: Delivery | undefined): Delivery {
  if (!earlier) return delivery;
  // What the delivery before did not have cannot be much older than that, whatever age it claims.
  const earliest = Math.round(Math.min(earlier.arrivedAt - RENEW_LEASE_EVERY_MS, delivery.arrivedAt));
  const sessions = delivery.sessions.map((session) => {
    const { id, agent, state, turn } = session;
    // Working out `since` anew for each renewal would make it wander, and a row's marks and alerts hang on it.
    const same = earlier.sessions.find(
      (old) => old.id === id && old.agent === agent && old.state === state && old.turn === turn,
    );
    return { ...session, since: same?.since ?? Math.max(session.since, earliest) };
  });
  // Time in the queue is counted off the wall clock, and may have been time asleep.
  return { ...delivery, sessions, arrivedAtTick: Math.max(delivery.arrivedAtTick, earlier.arrivedAtTick) };
}

/** For a guest that has outgrown the room: as many as fit. Those that need the user go first, then those it had. */
function trimmed(delivery: Delivery, { sessions: placed }: Delivery, capacity: Capacity): Delivery {
  let places = placed.length;
  while (places < delivery.sessions.length && !capacity.take(delivery, 1)) places++;
  const rank = ({ id, state }: Delivery['sessions'][number]): number =>
    isHalted(state) ? 0 : 1 + Number(!placed.some((old) => old.id === id));
  return { ...delivery, sessions: delivery.sessions.toSorted((a, b) => rank(a) - rank(b)).slice(0, places) };
}

export async function receive(
  deliveries: Delivery[],
  system: System,
  stored?: StoredDeliveries,
): Promise<Receipt> {
  const newest = new Map<string, Delivery>();
  for (const delivery of deliveries) {
    const rival = newest.get(slotOf(delivery));
    if (!rival || supersedes(delivery, rival)) newest.set(slotOf(delivery), delivery);
  }
  const { alive, obsolete } = stored ?? (await readLiveDeliveries(system));
  const held = new Map(alive.map((delivery) => [slotOf(delivery), delivery]));
  const capacity = openCapacity(alive, (job) => newest.has(slotOf(job)));
  let endings = alive.filter(({ sessions }) => sessions.length === 0).length;

  const receipt: Receipt = { refused: new Map(), isUrgent: false };
  // Endings first, since they make room; then the most recent, which are the ones to keep if room runs out.
  const ordered = [...newest.values()].sort(
    (a, b) => Math.sign(a.sessions.length) - Math.sign(b.sessions.length) || b.arrivedAt - a.arrivedAt,
  );
  for (const whole of ordered) {
    const earlier = held.get(slotOf(whole));
    if (earlier && !supersedes(whole, earlier)) continue;
    const places = earlier?.sessions.length ?? 0;
    const refusal = capacity.take(whole, whole.sessions.length - places);
    if (refusal) receipt.refused.set(whole, refusal);
    if (refusal && places === 0) continue;
    const delivery = refusal && earlier ? trimmed(whole, earlier, capacity) : whole;
    if (earlier) obsolete.push(earlier.file);
    // An ending is stored to outrank a late record, which is not worth room without limit.
    if (delivery.sessions.length === 0 && earlier?.sessions.length !== 0 && endings++ >= MOST_ENDINGS)
      continue;
    const steady = withSteadyTimes(delivery, earlier);
    saveDelivery(system.paths, steady);
    receipt.isUrgent ||= steady.sessions.some(
      ({ state, since }) => isHalted(state) && !earlier?.sessions.some((old) => old.since === since),
    );
  }
  removeObsolete([...obsolete, ...capacity.evicted.map(({ file }) => file)]);
  return receipt;
}
