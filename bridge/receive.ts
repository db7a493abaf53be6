// Stores deliveries, whether they came through the sandbox bridge or the hub.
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
/** How long a guest's sessions outlast its latest snapshot: three missed renewals, and a little more. */
const LEASE_MS = 35_000;
export const OLDEST_AGE_MS = 30 * 24 * 3_600_000;
const MOST_ENDINGS = 1000;

export type Arrival = Pick<Delivery, 'arrivedAt' | 'arrivedAtTick'>;

export interface Receipt {
  refused: Map<Delivery, string>;
  /** True if a session has just started to need the user. */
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

/** Keeps a delivery's times consistent with those of the previous delivery in its slot. */
function withStableTimes(delivery: Delivery, earlier: Delivery | undefined): Delivery {
  if (!earlier) return delivery;
  // A state that the previous delivery lacked cannot have begun long before that delivery arrived, whatever
  // age the guest gives it.
  const earliest = Math.round(Math.min(earlier.arrivedAt - RENEW_LEASE_EVERY_MS, delivery.arrivedAt));
  const sessions = delivery.sessions.map((session) => {
    const { id, agent, state, turn } = session;
    // An unchanged state keeps its `since`. Recomputing it on each renewal would make it drift, and a row's
    // marks and alerts are tied to it.
    const same = earlier.sessions.find(
      (old) => old.id === id && old.agent === agent && old.state === state && old.turn === turn,
    );
    return { ...session, since: same?.since ?? Math.max(session.since, earliest) };
  });
  // Time spent in the bridge is measured on the wall clock and may include sleep, which would put the
  // monotonic arrival time too early. So that time never goes back before the previous delivery's.
  return { ...delivery, sessions, arrivedAtTick: Math.max(delivery.arrivedAtTick, earlier.arrivedAtTick) };
}

/**
 * Cuts a delivery that exceeds a limit down to the sessions that fit. Sessions that need the user are kept
 * first, then the ones that were already on the board.
 */
function trimToFit(delivery: Delivery, { sessions: storedSessions }: Delivery, capacity: Capacity): Delivery {
  let allowed = storedSessions.length;
  while (allowed < delivery.sessions.length && !capacity.reserve(delivery, 1)) allowed++;
  const rank = ({ id, state }: Delivery['sessions'][number]): number =>
    isHalted(state) ? 0 : 1 + Number(!storedSessions.some((old) => old.id === id));
  return { ...delivery, sessions: delivery.sessions.toSorted((a, b) => rank(a) - rank(b)).slice(0, allowed) };
}

export async function receive(
  deliveries: Delivery[],
  system: System,
  stored?: StoredDeliveries,
): Promise<Receipt> {
  const newest = new Map<string, Delivery>();
  for (const delivery of deliveries) {
    const other = newest.get(slotOf(delivery));
    if (!other || supersedes(delivery, other)) newest.set(slotOf(delivery), delivery);
  }
  const { alive, obsolete } = stored ?? (await readLiveDeliveries(system));
  const storedBySlot = new Map(alive.map((delivery) => [slotOf(delivery), delivery]));
  const capacity = openCapacity(alive, (job) => newest.has(slotOf(job)));
  let endings = alive.filter(({ sessions }) => sessions.length === 0).length;

  const receipt: Receipt = { refused: new Map(), isUrgent: false };
  // Endings (deliveries with no sessions) go first, since they free room. The rest go newest first, so that
  // the newest are kept if room runs out.
  const ordered = [...newest.values()].sort(
    (a, b) => Math.sign(a.sessions.length) - Math.sign(b.sessions.length) || b.arrivedAt - a.arrivedAt,
  );
  for (const incoming of ordered) {
    const earlier = storedBySlot.get(slotOf(incoming));
    if (earlier && !supersedes(incoming, earlier)) continue;
    const storedCount = earlier?.sessions.length ?? 0;
    const refusal = capacity.reserve(incoming, incoming.sessions.length - storedCount);
    if (refusal) receipt.refused.set(incoming, refusal);
    if (refusal && storedCount === 0) continue;
    const delivery = refusal && earlier ? trimToFit(incoming, earlier, capacity) : incoming;
    if (earlier) obsolete.push(earlier.file);
    // An ending is stored so that a late record cannot bring its sessions back, but only up to a limit.
    const isNewEnding = delivery.sessions.length === 0 && earlier?.sessions.length !== 0;
    if (isNewEnding) {
      if (endings >= MOST_ENDINGS) continue;
      endings++;
    }
    const stable = withStableTimes(delivery, earlier);
    saveDelivery(system.paths, stable);
    receipt.isUrgent ||= stable.sessions.some(
      ({ state, since }) => isHalted(state) && !earlier?.sessions.some((old) => old.since === since),
    );
  }
  removeObsolete([...obsolete, ...capacity.evicted.map(({ file }) => file)]);
  return receipt;
}
