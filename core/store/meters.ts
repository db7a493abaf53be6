// How much of each account's allowance is used. One file per account and window, which outlives the sessions.
import { existsSync, unlinkSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { type Meter, sessionKey } from '../model/session.ts';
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

/** Takes in new readings, and returns every meter that has not been reset since. */
export function updateMeters(paths: Paths, readings: readonly Meter[], now: number, cache?: Cache): Meter[] {
  const meters = new Map<string, Meter>();
  for (const name of existsSync(paths.meters) ? listDir(paths.meters) : []) {
    const meter = name.endsWith('.json') && readJsonCached(`${paths.meters}/${name}`, fileSchema, cache);
    if (meter && isCurrent(meter, now)) meters.set(name, meter);
    else if (meter !== false) bestEffort(() => unlinkSync(`${paths.meters}/${name}`));
  }
  for (const reading of readings.filter((meter) => isCurrent(meter, now))) {
    const name = `${sessionKey('meter', `${reading.account} ${reading.windowMinutes}`)}.json`;
    const meter = merged(meters.get(name), {
      ...reading,
      percent: Math.min(100, Math.max(0, reading.percent)),
    });
    if (meter === meters.get(name)) continue;
    meters.set(name, meter);
    bestEffort(() =>
      writeAtomically(
        `${paths.meters}/${name}`,
        JSON.stringify({ ...meter, isDated: undefined, version: 1 }),
      ),
    );
  }
  return [...meters.values()].sort((a, b) =>
    a.account === b.account ? a.windowMinutes - b.windowMinutes : a.account < b.account ? -1 : 1,
  );
}
