// The fields that a session's row has on every machine. The session's type, the snapshot, `status --json` and
// the demo all follow from this one schema. It is also the allow-list for rows that other machines send.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { excerpt } from '../base/text.ts';
import { busyBarHintsSchema, NO_BUSYBAR_HINTS } from './busybar-hints.ts';
import { recapSchema } from './recap.ts';
import { requestSchema } from './request.ts';
import { REASONS, STATES } from './states.ts';
import { wholeTextSchema } from './whole-text.ts';

export const AGENT_NAME = /^[a-z][a-z0-9-]{0,23}$/;
export const SHARED_ID = /^[\w.:@-]{1,128}$/;
export const LONGEST_SLEEP_MS = 1e11;

/**
 * A new field needs a fallback (`z.catch`), because older senders and stored rows lack it. It becomes a
 * public field of `status --json` under the same name, unless render/json.ts takes it out.
 */
export const sharedRowSchema = lazy(() => {
  const line = z.pipe(
    z.string(),
    z.transform((text) => excerpt(text) ?? ''),
  );
  const optionalLine = z.pipe(z.nullish(z.string()), z.transform(excerpt));
  return z.object({
    agent: z.string().check(z.regex(AGENT_NAME)),
    id: z.string().check(z.regex(SHARED_ID)),
    state: z.enum(STATES),
    // An unknown reason is dropped, so that a newer sender's rows still show.
    reason: z.catch(z.nullable(z.enum(REASONS)), null),
    cwd: line,
    root: line,
    project: line,
    /** The git branch: a short commit id on a detached HEAD, and null outside a repository. */
    branch: optionalLine,
    /** The name that the user gave to this one session. */
    name: z.catch(optionalLine, null),
    title: optionalLine,
    prompt: optionalLine,
    /** The command, question or error behind the state. */
    detail: optionalLine,
    /** The whole of what a blocked session asks for. */
    request: z.catch(z.nullable(requestSchema()), null),
    /** A ready session's last words in one line: the question that they end in, or else their start. */
    message: z.catch(optionalLine, null),
    /** The last words end in a question. */
    asksYou: z.catch(z.boolean(), false),
    fullMessage: z.catch(z.nullable(wholeTextSchema()), null),
    /** The finished turn has been seen on the session's own machine. */
    isRead: z.catch(z.boolean(), false),
    /** The session is snoozed or dismissed on its own machine, so a hub sends no push for it. */
    isSetAside: z.catch(z.boolean(), false),
    /** When a person last prompted the session, in milliseconds after `since`. Null if that is not known. */
    promptedAfter: z.catch(z.nullable(z.number().check(z.gte(-1e13), z.lte(1e10))), null),
    /** A hash that stays the same when /clear gives the session a new id. Null in a shared process. */
    processKey: z.catch(z.nullable(z.string().check(z.regex(SHARED_ID))), null),
    /** The conversation was resumed in that process, and so has a history of its own. */
    isResumed: z.catch(z.boolean(), false),
    /** The session's window as tmux shows it, such as `work:2 api`. Null unless another session is like this one. */
    tmuxWindow: z.catch(optionalLine, null),
    model: optionalLine,
    /** How full the context window is. */
    contextPercent: z.catch(z.nullable(z.number().check(z.gte(0), z.lte(100))), null),
    effort: optionalLine,
    fast: z.catch(z.boolean(), false),
    recap: z.catch(z.nullable(recapSchema()), null),
    /** When a stalled session was last active, in milliseconds after `since`. Null if it is not stalled. */
    quietFrom: z.catch(z.nullable(z.number().check(z.gte(0), z.lte(1e10))), null),
    /** The turn is taking much longer than is usual in the project. */
    isSlow: z.catch(z.boolean(), false),
    /** When a ready session wakes by itself, in milliseconds after `since`. Null if nothing is scheduled. */
    wakesAfter: z.catch(z.nullable(z.number().check(z.gte(0), z.lte(LONGEST_SLEEP_MS))), null),
    /** The session's process is stopped, as by Ctrl+Z. */
    suspended: z.catch(z.boolean(), false),
    /** For a teammate, the id of the session that leads its team. */
    lead: z.catch(z.nullable(z.string().check(z.regex(SHARED_ID))), null),
    /** The BUSY Bar's hints, under the name that format 1 gives them. */
    glance: z.catch(busyBarHintsSchema(), NO_BUSYBAR_HINTS),
    background: z.boolean(),
    backgroundShell: z.boolean(),
    hidden: z.nullable(z.enum(['unattended', 'unused'])),
  });
});

export type SharedRow = z.infer<ReturnType<typeof sharedRowSchema>>;

/** Every shared field at its fallback: the starting point for a source that knows only some of them. */
export const blankRow = lazy((): SharedRow =>
  sharedRowSchema().parse({
    agent: 'unknown',
    id: 'unknown',
    state: 'ready',
    cwd: '',
    root: '',
    project: '',
    background: false,
    backgroundShell: false,
    hidden: null,
  }),
);

/** Copies the shared fields of a session, and no others. */
export function sharedFieldsOf<Source extends Record<keyof SharedRow, unknown>>(
  session: Source,
): Pick<Source, keyof SharedRow> {
  const names = Object.keys(sharedRowSchema().shape) as (keyof SharedRow)[];
  return Object.fromEntries(names.map((name) => [name, session[name]])) as Pick<Source, keyof SharedRow>;
}
