// The usage meters that sandboxes report. A sandbox may use another account of the same name, or lie, so its
// figures are merged only with those of other sandboxes, and never with this machine's own.
import type { Meter } from './board.ts';
import { idOf, inMeterOrder, isStale, mergeReading } from './meters.ts';

/** The limit for all sandboxes together. Each meter is a file and a row, and a sandbox chooses its name. */
export const MOST_SANDBOX_METERS = 16;
/** As many as there can be sandboxes on the board. */
const MOST_REPORTS = 32;

/** One confirmation of a figure. The `stamp` is the same in every snapshot that repeats it. */
interface Report {
  origin: string;
  stamp: string;
}

export interface SandboxReading {
  meter: Meter;
  report: Report;
}

export interface SandboxMeter {
  meter: Meter;
  /** Each sandbox's last report, the latest first. */
  reports: Report[];
}

/**
 * Returns `stored` itself for a report that it already has. A repeated report's age is not used, since it is
 * wrong once the sandbox's clock has been set, or has stood still while its host slept.
 */
export function mergeSandboxReading(
  stored: SandboxMeter | undefined,
  { meter, report }: SandboxReading,
  now: number,
): SandboxMeter {
  if (stored?.reports.some(({ origin, stamp }) => origin === report.origin && stamp === report.stamp))
    return stored;
  const others = stored?.reports.filter(({ origin }) => origin !== report.origin) ?? [];
  return {
    // The sandbox has already chosen among its sessions' figures, so its date is taken as the API's.
    meter: mergeReading(stored?.meter, { ...meter, isDatedByApi: true }, now),
    reports: [report, ...others].slice(0, MOST_REPORTS),
  };
}

/**
 * One meter for each account and window. A sandbox's takes the place of one of this machine's own only if that
 * is stale and older. Accounts that only sandboxes have come last, so that they push no other out of view.
 */
export function withSandboxMeters(own: Meter[], reported: readonly Meter[], now: number): Meter[] {
  if (reported.length === 0) return own;
  const meters = new Map(own.map((meter) => [idOf(meter), meter]));
  for (const meter of reported) {
    const rival = meters.get(idOf(meter));
    if (!rival || (isStale(rival, now) && meter.at > rival.at))
      meters.set(idOf(meter), { ...meter, isFromSandbox: true });
  }
  const rank = ({ account }: Meter): number => Number(!own.some((meter) => meter.account === account));
  return [...meters.values()].sort((a, b) => rank(a) - rank(b) || inMeterOrder(a, b));
}
