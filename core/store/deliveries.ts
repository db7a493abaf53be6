// Deliveries: the guests' snapshots, as stored. Each delivery is a file of its own, and readers take the
// newest in each slot, so importers need no lock and cannot overwrite each other.
import { unlinkSync } from 'node:fs';
import * as z from 'zod/mini';
import { LATEST_DATE } from '../base/dates.ts';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import { type ObservedSession, sessionKey } from '../model/session.ts';
import { guestSessionSchema } from '../model/snapshot.ts';
import { type Cache, readJsonCached, sourcesOf } from '../system/cache.ts';
import { bestEffort, statOf, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { DIRECT_SOURCES, type Sources } from '../system/sources.ts';
import type { System } from '../system/system.ts';
import { filterUnexpired } from './lease.ts';

const deliverySchema = lazy(() =>
  z.object({
    version: z.literal(1),
    /** The receiver sets the origin, never the sender. */
    origin: z.string(),
    /** A delivery replaces the one before it in the same slot of the same origin. */
    slot: z.string(),
    stream: z.string(),
    sequence: z.number(),
    arrivedAt: z.number(),
    /** The time of arrival on the receiver's monotonic clock. */
    arrivedAtTick: z.number(),
    leaseMs: z.number(),
    sessions: z.array(
      z.extend(guestSessionSchema(), { since: z.number().check(z.gte(-LATEST_DATE), z.lte(LATEST_DATE)) }),
    ),
    /** The v1 record so far. A v1 report holds only changes, so the next one is merged into this. */
    report: z.optional(z.unknown()),
  }),
);

export type Delivery = z.infer<ReturnType<typeof deliverySchema>>;

export type StoredDelivery = Delivery & { file: string };

interface DeliveryFiles {
  /** The newest delivery of each slot. */
  current: Map<string, StoredDelivery>;
  /** The files that are replaced, damaged or half written. */
  obsolete: string[];
}

export function slotOf({ origin, slot }: Delivery): string {
  return `${origin} ${slot}`;
}

/** The `stream` of senders that have no counter, and use their clock's time as the `sequence`. */
export const CLOCK_STREAM = 'clock';
/**
 * Records arrive out of order by less than this. After a longer gap, a lower `sequence` means that the
 * sender's clock was set back.
 */
const MOST_REORDERING_MS = 5000;

export function supersedes(a: Delivery, b: Delivery): boolean {
  const gap = a.arrivedAt - b.arrivedAt;
  const isInSequence =
    a.stream === b.stream && (a.stream !== CLOCK_STREAM || Math.abs(gap) < MOST_REORDERING_MS);
  return isInSequence && a.sequence !== b.sequence ? a.sequence > b.sequence : gap > 0;
}

export function saveDelivery(paths: Paths, delivery: Delivery): void {
  const name = `${hashedKey('slot', slotOf(delivery))}-${Math.random().toString(36).slice(2, 10)}.json`;
  writeAtomically(`${paths.deliveries}/${name}`, JSON.stringify(delivery));
}

/** A delivery's file is never rewritten, so its name is enough as the cache key. */
function readDelivery(file: string, cache?: Cache): StoredDelivery | undefined {
  const table = cache?.table<StoredDelivery>('guests');
  // A request's text must not stay in the cache's file once the request is decided.
  const withRequests = cache?.memoryTable<StoredDelivery>('guests');
  const cached = table?.get(file) ?? withRequests?.get(file);
  if (cached) return cached;
  const delivery = readJsonCached(file, deliverySchema);
  const stored = delivery && { ...delivery, file };
  if (stored) (stored.sessions.some(({ request }) => request) ? withRequests : table)?.set(file, stored);
  return stored;
}

function listDeliveryFiles(paths: Paths, sources: Sources): string[] {
  return sources.listDir(paths.deliveries).map((name) => `${paths.deliveries}/${name}`);
}

function readDeliveries(paths: Paths, cache?: Cache): DeliveryFiles {
  const current = new Map<string, StoredDelivery>();
  const obsolete: string[] = [];
  let hasUnreadable = false;

  function addFile(file: string): void {
    const delivery = file.endsWith('.json') ? readDelivery(file, cache) : undefined;
    if (!delivery) {
      hasUnreadable = true;
      obsolete.push(file);
      return;
    }
    const rival = current.get(slotOf(delivery));
    if (rival && !supersedes(delivery, rival)) {
      obsolete.push(file);
      return;
    }
    if (rival) obsolete.push(rival.file);
    current.set(slotOf(delivery), delivery);
  }

  const listed = new Set(listDeliveryFiles(paths, sourcesOf(cache)));
  for (const file of listed) addFile(file);
  // A file that could not be read may have just been replaced by one that the listing missed, so list again.
  if (hasUnreadable) {
    const missed = listDeliveryFiles(paths, DIRECT_SOURCES).filter((file) => !listed.has(file));
    for (const file of missed) addFile(file);
  }
  return { current, obsolete };
}

export function removeObsolete(files: string[]): void {
  for (const file of files) {
    const isBeingWritten = !file.endsWith('.json') && Date.now() - (statOf(file)?.mtimeMs ?? 0) < 60_000;
    if (!isBeingWritten) bestEffort(() => unlinkSync(file));
  }
}

export function sessionsInDelivery({ origin, sessions, leaseMs }: Delivery): ObservedSession[] {
  return sessions.map((session) => ({
    ...session,
    // One guest's process must not pass for another's, or for a local one.
    processKey: session.processKey && hashedKey('process', `${origin} ${session.processKey}`),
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
  const alive = new Set(await filterUnexpired([...current.values()], system));
  const expired = [...current.values()].filter((delivery) => !alive.has(delivery));
  return { alive: [...alive], obsolete: [...obsolete, ...expired.map(({ file }) => file)] };
}
