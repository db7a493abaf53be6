// A snapshot is what a guest sends about its sessions and meters. Nothing in it is trusted: parsing rebuilds
// it from this allow-list, which has no field for a pid, a terminal, a file or an origin.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { lenient } from '../base/lenient.ts';
import { oneLine } from '../base/text.ts';
import { sharedRowSchema } from './row.ts';

export const GUEST_NAME = /^[A-Za-z0-9][\w.+-]{0,62}$/;
export const MOST_SESSIONS_PER_GUEST = 100;
export const MOST_METERS_PER_GUEST = 8;
/** A month is the longest window of any plan, and a meter is kept until its window resets. */
const LONGEST_WINDOW_MINUTES = 31 * 24 * 60;
/** The most that every release takes, through the bridge as well as through a hub. */
export const LARGEST_SNAPSHOT_BYTES = 512 * 1024;

export const guestSessionSchema = lazy(() =>
  z.extend(sharedRowSchema(), {
    /**
     * A value that changes whenever the session enters a state. It is not a time, since clocks may differ.
     */
    turn: z.number(),
  }),
);

/** `age` is how long the session has been in its state, in milliseconds. */
export const snapshotRowSchema = lazy(() => z.extend(guestSessionSchema(), { age: z.number() }));

export const snapshotMeterSchema = lazy(() =>
  z.object({
    account: z.pipe(z.string().check(z.maxLength(64), z.regex(/\S/)), z.transform(oneLine)),
    windowMinutes: z.int().check(z.gte(1), z.lte(LONGEST_WINDOW_MINUTES)),
    percent: z.number().check(z.gte(0), z.lte(100)),
    /** A time rather than an age, since it is on the API's clock and not on the sender's. */
    resetsAt: z.nullable(z.number()),
    /** A value that changes whenever the figure is confirmed. Like `turn`, it is not a time. */
    confirmation: z.number(),
    /** How long ago the figure was confirmed, in milliseconds. */
    age: z.number().check(z.gte(0), z.lte(LONGEST_WINDOW_MINUTES * 60_000)),
  }),
);

export type SnapshotMeter = z.infer<ReturnType<typeof snapshotMeterSchema>>;

export const snapshotSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    name: z.string().check(z.regex(GUEST_NAME)),
    /** Identifies one run of the sender. `sequence` counts up within that run. */
    stream: z.string().check(z.maxLength(64)),
    sequence: z.number(),
    sessions: z.array(snapshotRowSchema()).check(z.maxLength(MOST_SESSIONS_PER_GUEST)),
    /** A sandbox's usage meters. A bad one is dropped, and so is a list that is too long; the rest still counts. */
    meters: lenient(z.array(lenient(snapshotMeterSchema())).check(z.maxLength(MOST_METERS_PER_GUEST))),
  }),
);

export type Snapshot = z.infer<ReturnType<typeof snapshotSchema>>;
