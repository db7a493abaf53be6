import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';

/** Stands for the tool call behind a request that does not say which one it is. */
export const UNNAMED_CALL = '?';

const askSchema = lazy(() =>
  z.object({
    reason: z.enum(['approval', 'question', 'plan', 'form']),
    detail: z.nullable(z.string()),
    /** The same for a request and for the tool call that answers it. */
    call: z.string(),
  }),
);

/** What happened in a session, in terms that fit every agent. */
export const eventSchema = lazy(() => {
  const at = z.number();
  const text = z.nullable(z.string());
  const names = z.array(z.string());
  /** The subagent that an event is about, or null for the main thread. */
  const actor = text;
  return z.discriminatedUnion('type', [
    /** `replaces`: the process had another conversation open before this one. */
    z.object({ type: z.literal('started'), at, replaces: z.boolean() }),
    /** A person typed a prompt. */
    z.object({ type: z.literal('prompted'), at, prompt: text }),
    /** A turn runs that nobody typed. `returned` is the background agent that set it off. */
    z.object({ type: z.literal('woke'), at, returned: text }),
    /** A `reminder` says only that some dialog is open, so it counts only when no other request does. */
    z.object({
      type: z.literal('asked'),
      at,
      actor,
      ask: askSchema(),
      reminder: z.boolean(),
      /** The turn goes on without the answer, and the question stays on the screen after it. */
      lasting: z.optional(z.boolean()),
    }),
    z.object({ type: z.literal('answered'), at, actor, call: z.string() }),
    /** All of the actor's calls have been decided, except those that are `open`. */
    z.object({ type: z.literal('settled'), at, actor, open: names }),
    z.object({ type: z.literal('delegated'), at, agent: z.string(), transcript: z.optional(z.string()) }),
    /** A background agent is back, and sets off no turn. */
    z.object({ type: z.literal('returned'), at, agent: z.string() }),
    /** `background` is the work that outlives the turn, or null if the source does not say. */
    z.object({
      type: z.literal('finished'),
      at,
      background: z.nullable(z.object({ agents: names, shells: z.number() })),
    }),
    z.object({ type: z.literal('interrupted'), at }),
    z.object({
      type: z.literal('failed'),
      at,
      reason: z.nullable(z.enum(['limit', 'login', 'billing', 'server', 'failure'])),
      detail: text,
    }),
    z.object({ type: z.literal('ended'), at }),
    /** Only the facts have changed. */
    z.object({ type: z.literal('noted'), at }),
  ]);
});

export type Ask = z.infer<ReturnType<typeof askSchema>>;
export type SessionEvent = z.infer<ReturnType<typeof eventSchema>>;
export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

/** Where and how a session runs. Every hook repeats these, so any one event is enough to draw a row. */
export const sessionInfoSchema = lazy(() =>
  z.object({
    cwd: z.string(),
    pid: z.number(),
    startTicks: z.optional(z.string()),
    /** `prestarted`: an app opened it ahead of time, and it may never be used. */
    launch: z.enum(['attended', 'background', 'prestarted', 'unattended']),
    configDir: z.nullable(z.string()),
    transcript: z.nullable(z.string()),
    title: z.nullable(z.string()),
    terminal: z.record(z.string(), z.string()),
    model: z.optional(z.string()),
    effort: z.optional(z.string()),
    fast: z.optional(z.boolean()),
    contextPercent: z.optional(z.number()),
    /** In tokens, from an agent whose transcript has the other half of the percentage. */
    contextWindow: z.optional(z.number()),
    /** What a script has said of itself. It has no process, so it lives until `expiresAt`. */
    script: z.optional(
      z.object({
        agent: z.string(),
        task: z.nullable(z.string()),
        message: z.nullable(z.string()),
        expiresAt: z.number(),
      }),
    ),
  }),
);

export type SessionInfo = z.infer<ReturnType<typeof sessionInfoSchema>>;

/** What one run of a hook has to say. */
export interface HookRecord {
  id: string;
  event: SessionEvent;
  info: SessionInfo;
}
