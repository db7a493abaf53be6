// Empties the bridge into the store. A record is stored before it is removed, and storing it twice changes
// nothing, so any number of importers may run at once or be killed at any point.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { $ZodError } from 'zod/v4/core';
import { messageOf } from '../../core/base/errors.ts';
import { MOST_SESSIONS_PER_GUEST, snapshotSchema } from '../../core/model/snapshot.ts';
import type { Delivery } from '../../core/store/deliveries.ts';
import { STAGING_SUFFIX, statOf } from '../../core/system/files.ts';
import { wantsBridge } from '../../core/system/sandbox.ts';
import type { System } from '../../core/system/system.ts';
import { type Arrival, deliveryOf, receive } from '../receive.ts';
import { bashDelivery } from './bash-record.ts';
import { LARGEST_RECORD_BYTES, listQueue, type QueueEntry, readEntry, removeEntries } from './queue.ts';
import { type Reject, saveRejects } from './rejects.ts';

const TIME_LIMIT_MS = 5000;
const BYTES_PER_PASS = 32 * 1024 * 1024;
/** How long a file may take to be written or renamed. Senders can stage one only in the bridge itself. */
const WRITING_GRACE_MS = 1000;
const MOST_IDLE_PASSES = 3;

export interface Imported {
  isUrgent: boolean;
  /** False if something could not be removed, or the writers kept ahead until the time ran out. */
  isEmpty: boolean;
}

/** A `quick` import is for somebody who waits for the board: it leaves what is still being written. */
export async function importBridge(system: System, { quick = false } = {}): Promise<Imported> {
  const dir = system.paths.bridge;
  const result = { isUrgent: false, isEmpty: true };
  // A sandbox must leave the records for the host.
  if (wantsBridge(system) || !statOf(dir)?.isDirectory()) return result;
  restoreAccess(dir);

  const firstSeen = new Map<string, number>();
  // Every write renews a file's own time, so this run's first sight of it sets the limit.
  const isFresh = ({ name, stats }: QueueEntry): boolean => {
    firstSeen.set(name, firstSeen.get(name) ?? Date.now());
    return Math.abs(Date.now() - Math.min(stats.ctimeMs, firstSeen.get(name) ?? 0)) < WRITING_GRACE_MS;
  };
  const deadline = performance.now() + TIME_LIMIT_MS;
  let idlePasses = 0;
  for (let entries = listQueue(dir); entries.length > 0; entries = listQueue(dir)) {
    if (performance.now() > deadline || idlePasses >= MOST_IDLE_PASSES) return { ...result, isEmpty: false };
    const { isUrgent, removed, unfinished } = await importEntries(entries, isFresh, system);
    result.isUrgent ||= isUrgent;
    if (quick) break;
    idlePasses = removed + unfinished > 0 ? 0 : idlePasses + 1;
    if (unfinished > 0) await delay(20);
  }
  return result;
}

/** The sandbox can change the directory's mode. */
function restoreAccess(dir: string): void {
  const { mode } = fs.statSync(dir);
  if ((mode & 0o700) !== 0o700) fs.chmodSync(dir, mode | 0o700);
}

/** As many as fit in a pass, smallest first so that large junk cannot hold back a record. */
function withinBudget(entries: QueueEntry[]): QueueEntry[] {
  const costOf = ({ stats }: QueueEntry): number => (stats.size <= LARGEST_RECORD_BYTES ? stats.size : 0);
  let bytes = 0;
  const fitting = new Set(
    entries
      .toSorted((a, b) => costOf(a) - costOf(b))
      .filter((entry) => (bytes += costOf(entry)) <= BYTES_PER_PASS),
  );
  return entries.filter((entry) => fitting.has(entry));
}

async function importEntries(
  waiting: QueueEntry[],
  isFresh: (entry: QueueEntry) => boolean,
  system: System,
): Promise<{ isUrgent: boolean; removed: number; unfinished: number }> {
  // One offset for the whole pass, so that arrivals keep their order to the microsecond.
  const clock = Date.now();
  const at = system.now();
  const tick = system.ticks();
  const deliveries = new Map<Delivery, QueueEntry>();
  const faults = new Map<QueueEntry, Pick<Reject, 'reason' | 'content'>>();
  const unfinished = new Set(
    waiting.filter((entry) => entry.name.endsWith(STAGING_SUFFIX) && isFresh(entry)),
  );
  const entries = withinBudget(waiting.filter((entry) => !unfinished.has(entry)));
  for (const entry of entries.filter(({ name }) => name !== '.DS_Store' && !name.startsWith('.discarded-'))) {
    const waited = Math.max(0, clock - entry.stats.ctimeMs);
    let content: string | undefined;
    try {
      content = readEntry(entry);
      if (content !== undefined)
        deliveries.set(parseRecord(content, { arrivedAt: at - waited, arrivedAtTick: tick - waited }), entry);
    } catch (error) {
      if (error instanceof SyntaxError && isFresh(entry)) unfinished.add(entry);
      else faults.set(entry, { reason: reasonFor(error), content: content ?? '' });
    }
  }

  const { refused, isUrgent } = await receive([...deliveries.keys()], system);
  for (const [delivery, entry] of deliveries) {
    const reason = refused.get(delivery);
    if (reason) faults.set(entry, { reason, content: '' });
  }
  const removed = await removeEntries(
    system.paths.bridge,
    entries.filter((entry) => !unfinished.has(entry)),
    system,
  );
  const own = [...faults].filter(([entry]) => removed.has(entry));
  saveRejects(
    system.paths,
    own.map(([{ name }, fault]) => ({ at, name, ...fault })),
  );
  return {
    isUrgent,
    removed: [...removed].filter(({ name }) => !name.startsWith('.discarded-')).length,
    unfinished: unfinished.size,
  };
}

function parseRecord(content: string, arrival: Arrival): Delivery {
  const json: unknown = JSON.parse(content);
  const isSnapshot = json instanceof Object && 'sessions' in json;
  if (!isSnapshot) return bashDelivery(json, arrival);
  // Checked first, because the schema would look at every one of a million sessions before counting them.
  if (Array.isArray(json.sessions) && json.sessions.length > MOST_SESSIONS_PER_GUEST) {
    throw new Error(`it has more than ${MOST_SESSIONS_PER_GUEST} sessions`);
  }
  return deliveryOf(snapshotSchema().parse(json), 'sbx', arrival);
}

function reasonFor(error: unknown): string {
  if (error instanceof SyntaxError) return 'it is not JSON';
  if (!(error instanceof $ZodError)) return messageOf(error);
  const field = error.issues[0]?.path.join('.');
  return field ? `its ${field} is missing or not valid` : 'it is not a JSON object';
}
