// How much of each account's allowance is used. One file per account and window, which outlives the sessions.
import { existsSync, unlinkSync } from 'node:fs';
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import type { Meter } from '../model/board.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { bestEffort, listDir, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    account: z.string(),
    windowMinutes: z.number(),
    percent: z.number(),
    resetsAt: z.nullable(z.number()),
    at: z.number(),
  }),
);

/** Reports of one window's reset differ by the time that each request took. */
const SAME_RESET_MS = 5 * 60_000;
/** Requests that overlap can be answered in any order. */
const OVERLAP_MS = 60_000;
const LATEST_DATE = 8e15;

/** A session reports the figure from its own last request, so within a window only the highest is current. */
function merged(held: Meter | undefined, reading: Meter): Meter {
  if (!held) return reading;
  // A change of plan or of login can lower it for real.
  if (reading.isDated && Math.abs(reading.at - held.at) > OVERLAP_MS)
    return reading.at > held.at ? reading : held;
  if (
    held.resetsAt === null ||
    reading.resetsAt === null ||
    Math.abs(reading.resetsAt - held.resetsAt) > SAME_RESET_MS
  ) {
    const isLater =
      reading.resetsAt !== null && held.resetsAt !== null
        ? reading.resetsAt > held.resetsAt
        : reading.at > held.at;
    return isLater ? reading : held;
  }
  const isNews = reading.percent > held.percent || (reading.percent === held.percent && reading.at > held.at);
  return isNews ? { ...reading, at: Math.max(reading.at, held.at) } : held;
}

function isCurrent({ resetsAt, at, windowMinutes }: Meter, now: number): boolean {
  const end = resetsAt ?? at + windowMinutes * 60_000;
  return now < end && end < LATEST_DATE;
}

/** The stored meters with new readings merged in. The maps and lists go by the name of a meter's file. */
interface MergedMeters {
  current: Map<string, Meter>;
  changed: Set<string>;
  /** Damaged, or past their reset. */
  obsolete: string[];
}

function mergeWithStored(paths: Paths, readings: readonly Meter[], now: number, cache?: Cache): MergedMeters {
  const current = new Map<string, Meter>();
  const changed = new Set<string>();
  const obsolete: string[] = [];
  const names = existsSync(paths.meters) ? listDir(paths.meters) : [];
  for (const name of names.filter((name) => name.endsWith('.json'))) {
    const meter = readJsonCached(`${paths.meters}/${name}`, fileSchema, cache);
    if (meter && isCurrent(meter, now)) current.set(name, meter);
    else obsolete.push(name);
  }
  for (const reading of readings.filter((meter) => isCurrent(meter, now))) {
    const name = `${hashedKey('meter', `${reading.account} ${reading.windowMinutes}`)}.json`;
    const percent = Math.min(100, Math.max(0, reading.percent));
    const meter = merged(current.get(name), { ...reading, percent });
    if (meter !== current.get(name)) changed.add(name);
    current.set(name, meter);
  }
  return { current, changed, obsolete };
}

/** Every meter that has not been reset, as it stands after `readings`. Nothing is written. */
export function readMeters(paths: Paths, readings: readonly Meter[], now: number, cache?: Cache): Meter[] {
  return [...mergeWithStored(paths, readings, now, cache).current.values()].sort((a, b) =>
    a.account === b.account ? a.windowMinutes - b.windowMinutes : a.account < b.account ? -1 : 1,
  );
}

/** Stores new readings, and removes the meters that have been reset. */
export function updateMeters(paths: Paths, readings: readonly Meter[], now: number, cache?: Cache): void {
  const { current, changed, obsolete } = mergeWithStored(paths, readings, now, cache);
  for (const name of obsolete) bestEffort(() => unlinkSync(`${paths.meters}/${name}`));
  for (const name of changed) {
    const content = JSON.stringify({ ...current.get(name), isDated: undefined, version: 1 });
    bestEffort(() => writeAtomically(`${paths.meters}/${name}`, content));
  }
}
