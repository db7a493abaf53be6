// What another machine says about its sessions. Nothing in it is trusted: parsing rebuilds it from this
// allow-list, and it has no place for a pid, a terminal, a file or an origin.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { sharedRowSchema } from './row.ts';

export const GUEST_NAME = /^[A-Za-z0-9][\w.+-]{0,62}$/;
export const MOST_SESSIONS_PER_GUEST = 100;

export const guestSessionSchema = lazy(() =>
  z.extend(sharedRowSchema(), {
    /** Changes whenever the state is entered anew. It means nothing else, since the clocks may differ. */
    turn: z.number(),
  }),
);

export const snapshotSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    name: z.string().check(z.regex(GUEST_NAME)),
    /** Names one run of the sender, within which `sequence` counts up. */
    stream: z.string().check(z.maxLength(64)),
    sequence: z.number(),
    /** `age` is how long the session has been in its state, in milliseconds. */
    sessions: z
      .array(z.extend(guestSessionSchema(), { age: z.number() }))
      .check(z.maxLength(MOST_SESSIONS_PER_GUEST)),
  }),
);

export type Snapshot = z.infer<ReturnType<typeof snapshotSchema>>;
