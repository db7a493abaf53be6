// Sessions on other machines, as their last snapshots left them. Each delivery is a file of its own and the
// newest of a slot wins when it is read, so importers need no lock and cannot undo each other.
import { existsSync, unlinkSync } from 'node:fs';
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import { type ObservedSession, sessionKey } from '../model/session.ts';
import { guestSessionSchema } from '../model/snapshot.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { bestEffort, listDir, statOf, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import type { System } from '../system/system.ts';
import { withinLease } from './lease.ts';

const deliverySchema = lazy(() =>
  z.object({
    version: z.literal(1),
    /** Set by the receiver, never by the sender. */
    origin: z.string(),
    /** A delivery replaces the one before it in the same slot of the same origin. */
    slot: z.string(),
    stream: z.string(),
    sequence: z.number(),
    arrivedAt: z.number(),
    /** The same moment on the receiver's monotonic clock. */
    arrivedAtTick: z.number(),
    leaseMs: z.number(),
    sessions: z.array(z.extend(guestSessionSchema(), { since: z.number() })),
    /** For a sender that reports changes only: what its next report is merged into. */
    report: z.optional(z.unknown()),
  }),
);

export type Delivery = z.infer<ReturnType<typeof deliverySchema>>;

export type StoredDelivery = Delivery & { file: string };

interface Guests {
  /** The newest delivery of each slot. */
  current: Map<string, StoredDelivery>;
  /** Replaced, damaged or half written. */
  obsolete: string[];
}

export function slotOf({ origin, slot }: Delivery): string {
  return `${origin} ${slot}`;
}

/** The stream of senders that have no counter, and give their own clock as the sequence. */
export const CLOCK_STREAM = 'clock';
/** Records overtake each other by less. Beyond it, a lower time means that the clock was set back. */
const MOST_OVERTAKING_MS = 5000;

export function supersedes(a: Delivery, b: Delivery): boolean {
  const gap = a.arrivedAt - b.arrivedAt;
  const isInSequence =
    a.stream === b.stream && (a.stream !== CLOCK_STREAM || Math.abs(gap) < MOST_OVERTAKING_MS);
  return isInSequence && a.sequence !== b.sequence ? a.sequence > b.sequence : gap > 0;
}

export function saveDelivery(paths: Paths, delivery: Delivery): void {
  const name = `${hashedKey('slot', slotOf(delivery))}-${Math.random().toString(36).slice(2, 10)}.json`;
  writeAtomically(`${paths.guests}/${name}`, JSON.stringify(delivery));
}

/** A file is never rewritten, so its name is all that the cache needs. */
function readDelivery(file: string, cache?: Cache): StoredDelivery | undefined {
  const table = cache?.table<StoredDelivery>('guests');
  const known = table?.get(file);
  if (known) return known;
  const delivery = readJsonCached(file, deliverySchema);
  const held = delivery && { ...delivery, file };
  if (held) table?.set(file, held);
  return held;
}

function readDeliveries(paths: Paths, cache?: Cache): Guests {
  const guests: Guests = { current: new Map(), obsolete: [] };
  const list = (): string[] =>
    existsSync(paths.guests) ? listDir(paths.guests).map((name) => `${paths.guests}/${name}`) : [];
  const read = new Set<string>();
  const take = (file: string): boolean => {
    read.add(file);
    const delivery = file.endsWith('.json') ? readDelivery(file, cache) : undefined;
    const rival = delivery && guests.current.get(slotOf(delivery));
    if (!delivery || (rival && !supersedes(delivery, rival))) {
      guests.obsolete.push(file);
      return delivery !== undefined;
    }
    if (rival) guests.obsolete.push(rival.file);
    guests.current.set(slotOf(delivery), delivery);
    return true;
  };
  // A file that has just gone was replaced by one that the listing missed.
  if (list().map(take).includes(false))
    list()
      .filter((file) => !read.has(file))
      .forEach(take);
  return guests;
}

export function removeObsolete(files: string[]): void {
  for (const file of files) {
    const isBeingWritten = !file.endsWith('.json') && Date.now() - (statOf(file)?.mtimeMs ?? 0) < 60_000;
    if (!isBeingWritten) bestEffort(() => unlinkSync(file));
  }
}

export function sessionsDelivered({ origin, sessions, leaseMs }: Delivery): ObservedSession[] {
  return sessions.map((session) => ({
    ...session,
    key: sessionKey(origin.slice(0, origin.indexOf(':')), `${origin} ${session.agent} ${session.id}`),
    origin,
    profile: null,
    rule: `${origin} reported it, and that counts for ${leaseMs / 1000} seconds unless it is renewed.`,
  }));
}

export interface StoredDeliveries {
  /** The newest delivery of each slot, if its lease has not run out. */
  alive: StoredDelivery[];
  /** Files that can be deleted. */
  obsolete: string[];
}

export async function readLiveDeliveries(system: System, cache?: Cache): Promise<StoredDeliveries> {
  const { current, obsolete } = readDeliveries(system.paths, cache);
  const alive = new Set(await withinLease([...current.values()], system));
  const expired = [...current.values()].filter((delivery) => !alive.has(delivery));
  return { alive: [...alive], obsolete: [...obsolete, ...expired.map(({ file }) => file)] };
}
