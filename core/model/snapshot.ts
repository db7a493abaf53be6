// What another machine says about its sessions. Nothing in it is trusted: parsing rebuilds it from this
// allow-list, and it has no place for a pid, a terminal, a file or an origin.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';
import { busyBarHintsSchema, NO_BUSYBAR_HINTS } from './busybar-hints.ts';
import { recapSchema } from './recap.ts';
import { REASONS, STATES } from './session.ts';

export const GUEST_NAME = /^[A-Za-z0-9][\w.+-]{0,62}$/;
export const GUEST_ID = /^[\w.:@-]{1,128}$/;
export const MOST_SESSIONS_PER_GUEST = 100;

export const guestSessionSchema = lazy(() => {
  const line = z.pipe(
    z.string(),
    z.transform((text) => excerpt(text) ?? ''),
  );
  const optionalLine = z.pipe(z.nullish(z.string()), z.transform(excerpt));
  return z.object({
    agent: z.string().check(z.regex(/^[a-z][a-z0-9-]{0,23}$/)),
    id: z.string().check(z.regex(GUEST_ID)),
    state: z.enum(STATES),
    // Lenient, so that a newer sender's rows still show.
    reason: z.catch(z.nullable(z.enum(REASONS)), null),
    /** Changes whenever the state is entered anew. It means nothing else, since the clocks may differ. */
    turn: z.number(),
    cwd: line,
    root: line,
    project: line,
    branch: optionalLine,
    title: optionalLine,
    prompt: optionalLine,
    detail: optionalLine,
    model: optionalLine,
    contextPercent: z.catch(z.nullable(z.number().check(z.gte(0), z.lte(100))), null),
    effort: optionalLine,
    fast: z.catch(z.boolean(), false),
    recap: z.catch(z.nullable(recapSchema()), null),
    quietFrom: z.catch(z.nullable(z.number().check(z.gte(0), z.lte(1e10))), null),
    isSlow: z.catch(z.boolean(), false),
    glance: z.catch(busyBarHintsSchema(), NO_BUSYBAR_HINTS),
    background: z.boolean(),
    backgroundShell: z.boolean(),
    hidden: z.nullable(z.enum(['unattended', 'unused'])),
  });
});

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
