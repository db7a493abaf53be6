// The daemon's lease: a file whose modification time the daemon keeps a little in the future. A shell has no
// clock, but it can compare that time with the time of a file that it has just written. So the lease of a
// daemon that is frozen, or whose machine has slept, is seen to have run out without any process starting.
import { utimesSync } from 'node:fs';
import { statOf } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

/** bash 3.2 compares file times in whole seconds, so there the lease lasts between one second and two. */
const LEASE_MS = 2000;
/** The kernel dates files by a coarse clock, so a lease that is to count as over must end well in the past. */
const ENDED_MS_AGO = 1000;

export function leaseFile({ drawings }: Paths): string {
  return `${drawings}/lease`;
}

function setEnd(paths: Paths, end: number): void {
  utimesSync(leaseFile(paths), end / 1000, end / 1000);
}

/** `checkedAt` is the latest time at which the saved drawings were known to be right. */
export function renewLease(paths: Paths, checkedAt: number): void {
  setEnd(paths, checkedAt + LEASE_MS);
}

/** Makes callers draw for themselves, while still showing that the daemon is not frozen. */
export function suspendLease(paths: Paths, now: number): void {
  setEnd(paths, now - ENDED_MS_AGO);
}

/** The time until the lease ends. It is negative once it has ended, and undefined if there is none. */
export function readLeaseLeft(paths: Paths, now: number): number | undefined {
  const stats = statOf(leaseFile(paths));
  return stats && stats.mtimeMs - now;
}
