// What is remembered of a session: enough to tell its history, to notice that it has ended, and to resume it.
import * as z from 'zod/mini';
import { LATEST_DATE } from '../base/dates.ts';
import { lazy } from '../base/lazy.ts';
import { configEnvSchema } from './events.ts';
import { recapSchema } from './recap.ts';
import type { Session } from './session.ts';
import { REASONS, STATES } from './states.ts';

/** How long a session that was open stays listed, from when its end was noticed. */
export const WERE_OPEN_FOR_MS = 7 * 24 * 3_600_000;
/** Two sources can date the same state this far apart. */
const SAME_STATE_WITHIN_MS = 1500;

export const timeSchema = lazy(() => z.number().check(z.gte(-LATEST_DATE), z.lte(LATEST_DATE)));

/** A session's names and state. It has no request, since the text of one is kept only while it is open. */
export const summarySchema = lazy(() => {
  const text = z.nullable(z.string());
  return z.object({
    key: z.string().check(z.regex(/^[\w-]+$/)),
    agent: z.string(),
    id: z.string(),
    origin: z.string(),
    profile: text,
    root: z.string(),
    project: z.string(),
    branch: text,
    name: text,
    title: text,
    prompt: text,
    state: z.enum(STATES),
    reason: z.catch(z.nullable(z.enum(REASONS)), null),
    since: timeSchema(),
    /** The error of a failed session, or the last words of a finished one. */
    message: text,
    /** What a finished turn has done. */
    recap: z.nullable(recapSchema()),
  });
});

const processSchema = lazy(() => z.object({ pid: z.number(), start: z.string() }));

/** Where and how a conversation ran, which is how it is opened again. */
const launchSchema = lazy(() =>
  z.object({
    cwd: z.string(),
    transcript: z.nullable(z.string()),
    configDir: z.nullable(z.string()),
    configEnv: configEnvSchema(),
    terminal: z.record(z.string(), z.string()),
  }),
);

export const openSessionSchema = lazy(() =>
  z.object({
    summary: summarySchema(),
    /** Null for a guest's session and for a script. */
    process: z.nullable(processSchema()),
    /** For a session in an agent's shared daemon, the shells from which its clients were started. */
    clientShells: z.array(processSchema()),
    /** Null if the session cannot be resumed. */
    launch: z.nullable(launchSchema()),
  }),
);

export const endedSessionSchema = lazy(() =>
  z.object({
    summary: summarySchema(),
    launch: launchSchema(),
    ending: z.object({ at: timeSchema(), wasOpen: z.boolean() }),
    noticedAt: z.number(),
  }),
);

export type Summary = z.infer<ReturnType<typeof summarySchema>>;
export type KnownProcess = z.infer<ReturnType<typeof processSchema>>;
export type LaunchFacts = z.infer<ReturnType<typeof launchSchema>>;
export type OpenSession = z.infer<ReturnType<typeof openSessionSchema>>;
export type EndedSession = z.infer<ReturnType<typeof endedSessionSchema>>;

export function summaryOf(session: Pick<Session, keyof Summary | 'detail'>): Summary {
  const { title, state, reason } = session;
  return {
    key: session.key,
    agent: session.agent,
    id: session.id,
    origin: session.origin,
    profile: session.profile,
    root: session.root,
    project: session.project,
    branch: session.branch,
    name: session.name,
    title,
    state,
    reason,
    since: session.since,
    // A row shows the prompt only in place of a title.
    prompt: title ? null : session.prompt,
    message: state === 'error' ? session.detail : session.message,
    recap: reason === 'done' ? session.recap : null,
  };
}

export function isSameState(a: Summary, b: Summary): boolean {
  return a.state === b.state && a.reason === b.reason && Math.abs(a.since - b.since) < SAME_STATE_WITHIN_MS;
}
