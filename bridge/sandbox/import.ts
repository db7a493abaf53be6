// Moves the records that sandboxes left in the bridge directory into the store. A record is stored before it
// is removed, and storing it twice changes nothing, so any number of importers may run at once or be killed
// at any point.
import fs from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { $ZodError } from 'zod/v4/core';
import { messageOf } from '../../core/base/errors.ts';
import { findExcess } from '../../core/base/json-limits.ts';
import type { SandboxReading } from '../../core/model/sandbox-meters.ts';
import { snapshotSchema } from '../../core/model/snapshot.ts';
import type { Delivery } from '../../core/store/deliveries.ts';
import { updateSandboxMeters } from '../../core/store/sandbox-meters.ts';
import { bestEffort, STAGING_SUFFIX, statOf } from '../../core/system/files.ts';
import { wantsBridge } from '../../core/system/sandbox.ts';
import type { System } from '../../core/system/system.ts';
import { type Arrival, deliveryOf, receive } from '../receive.ts';
import { bashDelivery } from './bash-record.ts';
import { readingsIn } from './meters.ts';
import { LARGEST_RECORD_BYTES, listQueue, type QueueEntry, readEntry, removeEntries } from './queue.ts';
import { type Reject, saveRejects } from './rejects.ts';

const TIME_LIMIT_MS = 5000;
/** A pass must end well before the menu kills its importer, or the same entries would be read for ever. */
const READING_MS_PER_PASS = 2000;
const BYTES_PER_PASS = 32 * 1024 * 1024;
/**
 * How long a sender may take to finish writing or renaming a file. Unfinished files are seen here because the
 * bridge is the only folder in which a sender can stage them.
 */
const WRITING_GRACE_MS = 1000;
const MOST_IDLE_PASSES = 3;

export interface Imported {
  isUrgent: boolean;
  /** False if an entry could not be removed, or if new entries kept arriving until the time limit. */
  isEmpty: boolean;
}

/**
 * A `quick` import, for callers that are waiting to draw the board, makes one pass and skips unfinished
 * files.
 */
export async function importBridge(system: System, { quick = false } = {}): Promise<Imported> {
  const dir = system.paths.bridge;
  const result = { isUrgent: false, isEmpty: true };
  // Inside a sandbox nothing is imported: the records are meant for the host.
  if (wantsBridge(system) || !statOf(dir)?.isDirectory()) return result;
  bestEffort(() => restoreAccess(dir));

  const firstSeen = new Map<string, number>();
  // Every write renews a file's ctime, so the grace period starts no later than when this run first saw the
  // file.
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

/** Restores the owner's permissions on the bridge directory, whose mode a sandbox can change. */
function restoreAccess(dir: string): void {
  const { mode } = fs.statSync(dir);
  if ((mode & 0o700) !== 0o700) fs.chmodSync(dir, mode | 0o700);
}

/** The entries that fit in one pass, chosen smallest first so that large junk files cannot delay a record. */
function withinBudget(entries: QueueEntry[]): QueueEntry[] {
  const costOf = ({ stats }: QueueEntry): number => (stats.size <= LARGEST_RECORD_BYTES ? stats.size : 0);
  let bytes = 0;
  const fitting = new Set<QueueEntry>();
  for (const entry of entries.toSorted((a, b) => costOf(a) - costOf(b))) {
    bytes += costOf(entry);
    if (bytes > BYTES_PER_PASS) break;
    fitting.add(entry);
  }
  return entries.filter((entry) => fitting.has(entry));
}

async function importEntries(
  waiting: QueueEntry[],
  isFresh: (entry: QueueEntry) => boolean,
  system: System,
): Promise<{ isUrgent: boolean; removed: number; unfinished: number }> {
  // The clocks are read once for the whole pass, so that arrival times keep the exact order of the files'
  // ctimes.
  const clock = Date.now();
  const at = system.now();
  const tick = system.ticks();
  const deliveries = new Map<Delivery, QueueEntry>();
  const readings: SandboxReading[] = [];
  const faults = new Map<QueueEntry, Pick<Reject, 'reason' | 'content'>>();
  const unfinished = new Set(
    waiting.filter((entry) => entry.name.endsWith(STAGING_SUFFIX) && isFresh(entry)),
  );
  const entries: QueueEntry[] = [];
  const deadline = performance.now() + READING_MS_PER_PASS;
  // The newest entries come first, so a heap of junk delays a running sandbox only until its next heartbeat.
  for (const entry of withinBudget(waiting.filter((entry) => !unfinished.has(entry)))) {
    if (performance.now() > deadline) break;
    entries.push(entry);
    if (entry.name === '.DS_Store' || entry.name.startsWith('.discarded-')) continue;
    const waited = Math.max(0, clock - entry.stats.ctimeMs);
    let content: string | undefined;
    try {
      content = readEntry(entry);
      if (content === undefined) continue;
      const record = parseRecord(content, { arrivedAt: at - waited, arrivedAtTick: tick - waited });
      deliveries.set(record.delivery, entry);
      readings.push(...record.readings);
    } catch (error) {
      if (error instanceof SyntaxError && isFresh(entry)) unfinished.add(entry);
      else faults.set(entry, { reason: reasonFor(error), content: content ?? '' });
    }
  }

  const { refused, isUrgent } = await receive([...deliveries.keys()], system);
  // Meters are stored now rather than by a refresh, since none may run before the sandbox's lease ends.
  bestEffort(() => updateSandboxMeters(system.paths, readings, at));
  for (const [delivery, entry] of deliveries) {
    const reason = refused.get(delivery);
    if (reason) faults.set(entry, { reason, content: '' });
  }
  const removed = await removeEntries(
    system.paths.bridge,
    entries.filter((entry) => !unfinished.has(entry)),
    system,
  );
  const removedFaults = [...faults].filter(([entry]) => removed.has(entry));
  const rejects = removedFaults.map(([{ name }, fault]) => ({ at, name, ...fault }));
  bestEffort(() => saveRejects(system.paths, rejects));
  return {
    isUrgent,
    removed: [...removed].filter(({ name }) => !name.startsWith('.discarded-')).length,
    unfinished: unfinished.size,
  };
}

function parseRecord(content: string, arrival: Arrival): { delivery: Delivery; readings: SandboxReading[] } {
  const excess = findExcess(content);
  if (excess) throw new Error(`it has ${excess}`);
  const json: unknown = JSON.parse(content);
  const isSnapshot = json instanceof Object && 'sessions' in json;
  if (!isSnapshot) return { delivery: bashDelivery(json, arrival), readings: [] };
  const snapshot = snapshotSchema().parse(json);
  const delivery = deliveryOf(snapshot, 'sbx', arrival);
  return { delivery, readings: readingsIn(snapshot, delivery) };
}

function reasonFor(error: unknown): string {
  if (error instanceof SyntaxError) return 'it is not JSON';
  if (!(error instanceof $ZodError)) return messageOf(error);
  const field = error.issues[0]?.path.join('.');
  return field ? `its ${field} is missing or not valid` : 'it is not a JSON object';
}
