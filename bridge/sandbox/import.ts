// Empties the bridge into the store. A record is stored before it is removed, and storing it twice changes
// nothing, so any number of importers may run at once or be killed at any point.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { $ZodError } from 'zod/v4/core';
import { messageOf } from '../../core/errors.ts';
import { STAGING_SUFFIX, statOf } from '../../core/files.ts';
import type { Delivery } from '../../core/guests.ts';
import { wantsBridge } from '../../core/sandbox.ts';
import { MOST_SESSIONS_PER_GUEST, snapshotSchema } from '../../core/snapshot.ts';
import type { System } from '../../core/system.ts';
import { type Arrival, deliveryOf, receive } from '../receive.ts';
import { bashDelivery } from './bash-record.ts';
import { LARGEST_RECORD_BYTES, listQueue, type QueueEntry, readEntry, removeEntries } from './queue.ts';
import { type Reject, saveRejects } from './rejects.ts';

const TIME_LIMIT_MS = 5000;
const BYTES_PER_PASS = 32 * 1024 * 1024;
/** Senders can stage a file only in the bridge itself, and are given this long to rename it. */
const STAGING_GRACE_MS = 500;
const MOST_IDLE_PASSES = 3;

export interface Imported {
  isUrgent: boolean;
  /** False if something could not be removed, or the writers kept ahead until the time ran out. */
  isEmpty: boolean;
}

export async function importBridge(system: System): Promise<Imported> {
  const dir = system.paths.bridge;
  const result = { isUrgent: false, isEmpty: true };
  // A sandbox must leave the records for the host.
  if (wantsBridge(system) || !statOf(dir)?.isDirectory()) return result;
  restoreAccess(dir);

  const deadline = performance.now() + TIME_LIMIT_MS;
  let idlePasses = 0;
  for (let entries = listQueue(dir); entries.length > 0; entries = listQueue(dir)) {
    if (performance.now() > deadline || idlePasses >= MOST_IDLE_PASSES) return { ...result, isEmpty: false };
    const ripe = entries.filter(
      (entry) => !entry.name.endsWith(STAGING_SUFFIX) || Math.abs(waitOf(entry)) > STAGING_GRACE_MS,
    );
    if (ripe.length === 0) await delay(20);
    else {
      const { isUrgent, removed } = await importEntries(ripe, system);
      result.isUrgent ||= isUrgent;
      idlePasses = removed > 0 ? 0 : idlePasses + 1;
    }
  }
  return result;
}

/** The sandbox can change the directory's mode. */
function restoreAccess(dir: string): void {
  const { mode } = fs.statSync(dir);
  if ((mode & 0o700) !== 0o700) fs.chmodSync(dir, mode | 0o700);
}

function waitOf({ stats }: QueueEntry): number {
  return Date.now() - stats.ctimeMs;
}

async function importEntries(
  entries: QueueEntry[],
  system: System,
): Promise<{ isUrgent: boolean; removed: number }> {
  // One offset for the whole pass, so that arrivals keep their order to the microsecond.
  const [clock, at, tick] = [Date.now(), system.now(), system.ticks()];
  const deliveries = new Map<Delivery, QueueEntry>();
  const faults = new Map<QueueEntry, Pick<Reject, 'reason' | 'content'>>();
  let bytes = 0;
  for (const entry of entries.filter(({ name }) => name !== '.DS_Store' && !name.startsWith('.discarded-'))) {
    const waited = Math.max(0, clock - entry.stats.ctimeMs);
    let content: string | undefined;
    try {
      if (entry.stats.size <= LARGEST_RECORD_BYTES) bytes += entry.stats.size;
      if (bytes > BYTES_PER_PASS) throw new Error('more than 32 MB of newer records were waiting');
      content = readEntry(entry);
      if (content !== undefined)
        deliveries.set(parseRecord(content, { arrivedAt: at - waited, arrivedAtTick: tick - waited }), entry);
    } catch (error) {
      faults.set(entry, { reason: reasonFor(error), content: content ?? '' });
    }
  }

  const { refused, isUrgent } = await receive([...deliveries.keys()], system);
  for (const [delivery, entry] of deliveries) {
    const reason = refused.get(delivery);
    if (reason) faults.set(entry, { reason, content: '' });
  }
  const removed = await removeEntries(system.paths.bridge, entries, system);
  const own = [...faults].filter(([entry]) => removed.has(entry));
  saveRejects(
    system.paths,
    own.map(([{ name }, fault]) => ({ at, name, ...fault })),
  );
  return { isUrgent, removed: [...removed].filter(({ name }) => !name.startsWith('.discarded-')).length };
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
