// Decides how long a reading of a usage meter counts, and which of two is the current one.
import { LATEST_DATE } from '../base/dates.ts';
import type { Meter } from './board.ts';
import { isFromTheFuture } from './timeline.ts';

/** Reset times this close belong to the same window: they vary with how long each request took. */
const SAME_RESET_MS = 5 * 60_000;
/** Readings this close may come from overlapping requests, which can be answered in any order. */
const OVERLAP_MS = 60_000;
/** Overlapping requests account for a difference of no more than this. */
const OVERLAP_PERCENT = 5;
/** A busy session confirms the same figure with every reply, and storing each would be a write to the disk. */
const RECONFIRM_AFTER_MS = 30_000;
const STALE_AFTER_MS = 30 * 60_000;

type Figure = Pick<Meter, 'percent' | 'resetsAt'>;

/** Readings with the same id are of the same meter. */
export function idOf({ account, windowMinutes }: Meter): string {
  return `${account} ${windowMinutes}`;
}

export function inMeterOrder(a: Meter, b: Meter): number {
  return a.account === b.account ? a.windowMinutes - b.windowMinutes : a.account < b.account ? -1 : 1;
}

/** False once the meter's window has been reset. */
export function isCurrent({ resetsAt, at, windowMinutes }: Meter, now: number): boolean {
  const end = resetsAt ?? at + windowMinutes * 60_000;
  return now < end && end < LATEST_DATE;
}

export function isStale({ at }: Meter, now: number): boolean {
  return now - at > STALE_AFTER_MS;
}

/** 1 if `a` is of a later window than `b`, -1 if of an earlier one, and 0 if of the same or if unknown. */
function compareWindows(a: Figure, b: Figure): number {
  const gap = a.resetsAt === null || b.resetsAt === null ? 0 : a.resetsAt - b.resetsAt;
  return Math.abs(gap) > SAME_RESET_MS ? Math.sign(gap) : 0;
}

/** Whether a session's figure went back, which use and the passing of time never make it do. */
export function hasFallen(earlier: Figure, later: Figure): boolean {
  return (compareWindows(later, earlier) || later.percent - earlier.percent) < 0;
}

/** Returns `stored` itself if the reading changes nothing. */
export function mergeReading(stored: Meter | undefined, reading: Meter, now: number): Meter {
  if (!stored) return reading;
  if (reading.isDatedByApi && isFromTheFuture(stored, now) && !isFromTheFuture(reading, now)) return reading;
  const { fellAt = 0 } = reading;
  if (fellAt >= stored.at && fellAt !== stored.fellAt) return reading;
  // After a fall, other sessions still hold the figure from before it.
  const mayPredateFall = stored.fellAt && (!reading.isDatedByApi || reading.at < stored.fellAt);
  if (mayPredateFall && reading.percent !== stored.percent) return stored;
  if (!isNewer(reading, stored)) return stored;
  const at = Math.max(reading.at, stored.at);
  return { ...reading, at, fellAt: hasFallen(stored, reading) ? at : stored.fellAt };
}

/**
 * Each session reports the figure from its own last request, which may be old. So unless the API dated the
 * reading, the later window is the current one, and within a window the highest figure.
 */
function isNewer(reading: Meter, stored: Meter): boolean {
  const gap = reading.at - stored.at;
  if (reading.isDatedByApi && Math.abs(gap) > OVERLAP_MS) return gap > 0;
  if (stored.resetsAt === null || reading.resetsAt === null) return gap > 0;
  const rise = compareWindows(reading, stored) || reading.percent - stored.percent;
  const isOverlap = compareWindows(reading, stored) === 0 && -rise <= OVERLAP_PERCENT;
  if (rise < 0) return Boolean(reading.isDatedByApi) && gap >= 0 && !isOverlap;
  return rise > 0 || gap > RECONFIRM_AFTER_MS;
}
