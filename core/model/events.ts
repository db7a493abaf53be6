import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { lastWordsSchema } from './last-words.ts';
import { requestContentSchema } from './request.ts';

/** The placeholder for `call` in a request that does not say which tool call it is about. */
export const UNNAMED_CALL = '?';

/** What a session asks of the user. */
const askSchema = lazy(() =>
  z.object({
    reason: z.enum(['approval', 'question', 'plan', 'form']),
    detail: z.nullable(z.string()),
    /** Identifies the tool call, so that a request can be matched with the event that answers it. */
    call: z.string(),
    /** The whole request. The store saves it apart from the event, and leaves `requestId` in its place. */
    request: z.optional(requestContentSchema()),
    requestId: z.optional(z.string().check(z.regex(/^\w+$/))),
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
    /** `replaces` is true if the process had another conversation open before this one. */
    z.object({ type: z.literal('started'), at, replaces: z.boolean(), isResumed: z.optional(z.boolean()) }),
    /** A person typed a prompt. */
    z.object({ type: z.literal('prompted'), at, prompt: text }),
    /** A turn is running without a typed prompt. `returned` is the background subagent whose end began it. */
    z.object({ type: z.literal('woke'), at, returned: text }),
    /**
     * The agent asks the user for something. A `reminder` says only that some dialog is open, so it is
     * ignored while another request is open, and after the turn has ended.
     */
    z.object({
      type: z.literal('asked'),
      at,
      actor,
      ask: askSchema(),
      reminder: z.boolean(),
      /** The question does not block the turn, and stays on screen after the turn has finished. */
      lasting: z.optional(z.boolean()),
      /** The end of a turn does not close the request, since the agent's hooks do not say whose turn ended. */
      untilAnswered: z.optional(z.boolean()),
    }),
    z.object({ type: z.literal('answered'), at, actor, call: z.string() }),
    /** All of the actor's tool calls have been approved or refused, except those listed in `open`. */
    z.object({ type: z.literal('settled'), at, actor, open: names }),
    /** A subagent was launched. `agent` is the subagent's id. */
    z.object({ type: z.literal('delegated'), at, agent: z.string(), transcript: z.optional(z.string()) }),
    /** A background subagent has finished, without starting a turn. */
    z.object({ type: z.literal('returned'), at, agent: z.string() }),
    z.object({
      type: z.literal('finished'),
      at,
      /**
       * The work that outlives the turn, or null if the source does not say. `others` counts the tasks that
       * are neither subagents, shells nor teammates.
       */
      background: z.nullable(z.object({ agents: names, shells: z.number(), others: z.optional(z.number()) })),
      /** When the session is scheduled to begin its next turn by itself. */
      wakesAt: z.optional(z.number()),
      lastWords: z.optional(lastWordsSchema()),
    }),
    /** With `ifRunning`, the agent says only that its prompt is free, which it also says after any other end. */
    z.object({ type: z.literal('interrupted'), at, ifRunning: z.optional(z.boolean()) }),
    z.object({
      type: z.literal('failed'),
      at,
      reason: z.nullable(z.enum(['limit', 'login', 'billing', 'server', 'failure'])),
      detail: text,
    }),
    /** `isCutOff` means that the user did not quit: the session's terminal closed, or a signal ended it. */
    z.object({ type: z.literal('ended'), at, isCutOff: z.optional(z.boolean()) }),
    /** Only the session info has changed. With `wasRequest`, the event stands in for a decided request. */
    z.object({ type: z.literal('noted'), at, wasRequest: z.optional(z.boolean()) }),
  ]);
});

export type Ask = z.infer<ReturnType<typeof askSchema>>;
export type SessionEvent = z.infer<ReturnType<typeof eventSchema>>;
export type EventOf<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>;

export const configEnvSchema = lazy(() => z.record(z.string(), z.nullable(z.string())));

/** Where and how a session runs. Every hook record repeats this, so any one event is enough to draw a row. */
export const sessionInfoSchema = lazy(() =>
  z.object({
    cwd: z.string(),
    pid: z.number(),
    startTicks: z.optional(z.string()),
    /** `prestarted` means that an app opened the session ahead of time, and it may never be used. */
    launch: z.enum(['attended', 'background', 'prestarted', 'unattended']),
    configDir: z.nullable(z.string()),
    /** Each variable that can move the agent's config directory, with its value, or null if it is not set. */
    configEnv: z.optional(configEnvSchema()),
    transcript: z.nullable(z.string()),
    title: z.nullable(z.string()),
    terminal: z.record(z.string(), z.string()),
    /** The command of the editor whose window shows the session, for one that runs in no terminal. */
    editor: z.optional(z.string()),
    /** A file that the agent keeps for as long as the session is open. */
    registration: z.optional(z.string()),
    /** The project and branch as they were at the time `at`, for a folder that the board may not read. */
    repository: z.optional(
      z.object({ project: z.string(), root: z.string(), branch: z.nullable(z.string()), at: z.number() }),
    ),
    model: z.optional(z.string()),
    effort: z.optional(z.string()),
    fast: z.optional(z.boolean()),
    contextPercent: z.optional(z.number()),
    /** The context window's size in tokens, for an agent whose transcript gives only the tokens used. */
    contextWindow: z.optional(z.number()),
    /**
     * The fields of a script report. Such a session has no process to check, so it lives until `expiresAt`.
     */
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
export type ReportedRepository = NonNullable<SessionInfo['repository']>;

/** What one run of a hook records. `id` is the session's. */
export interface HookRecord {
  id: string;
  event: SessionEvent;
  info: SessionInfo;
}
