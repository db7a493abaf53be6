// Turns a sandbox's usage meters into those of a snapshot, and those into readings on the host's clock.
import type { Board } from '../../core/model/board.ts';
import type { SandboxReading } from '../../core/model/sandbox-meters.ts';
import {
  MOST_METERS_PER_GUEST,
  type Snapshot,
  type SnapshotMeter,
  snapshotMeterSchema,
} from '../../core/model/snapshot.ts';
import { isFromTheFuture } from '../../core/model/timeline.ts';
import type { Delivery } from '../../core/store/deliveries.ts';

/** How far a reset may lie beyond the window's length: an API may round it up, and the host's clock may lag. */
const RESET_SLACK_MS = 3_600_000;

/**
 * The meters that were confirmed last, as many as a host takes. One that was confirmed before the clock was
 * set back has no known age, and is left out.
 */
export function snapshotMetersOf({ meters, now }: Board): SnapshotMeter[] {
  return meters
    .filter((meter) => !meter.isFromSandbox && !isFromTheFuture(meter, now))
    .sort((a, b) => b.at - a.at)
    .map((meter) => ({ ...meter, confirmation: meter.at, age: Math.max(0, now - meter.at) }))
    .flatMap((meter) => snapshotMeterSchema().safeParse(meter).data ?? [])
    .slice(0, MOST_METERS_PER_GUEST);
}

export function readingsIn({ meters = [] }: Snapshot, { origin, arrivedAt }: Delivery): SandboxReading[] {
  return meters
    .filter((meter) => meter !== undefined)
    .filter(
      ({ resetsAt, windowMinutes }) => (resetsAt ?? 0) <= arrivedAt + windowMinutes * 60_000 + RESET_SLACK_MS,
    )
    .map(({ confirmation, age, ...figure }) => ({
      meter: { ...figure, at: Math.round(arrivedAt - age) },
      // A figure from an overlapping request can change a meter and leave its time as it was.
      report: { origin, stamp: `${confirmation} ${figure.percent} ${figure.resetsAt}` },
    }));
}
