// Reads a session's rollout (Codex's transcript) for what its hooks do not report: API errors, who reviews
// approvals, the model's settings, context use and limits.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { Meter } from '../../core/model/board.ts';
import type { SessionEvent, SessionInfo } from '../../core/model/events.ts';
import { lastWordsOf } from '../../core/model/last-words.ts';
import { hasFallen } from '../../core/model/meters.ts';
import { isFromTheFuture } from '../../core/model/timeline.ts';
import { parseJson } from '../../core/system/files.ts';
import type { LineReducer } from '../../core/system/tail.ts';
import { failureReason } from '../shared/session-info.ts';

export interface Rollout {
  originator?: string;
  source?: string;
  reviewer?: string;
  /** `effort` is absent while the model's default applies, which the rollout does not name. */
  settings?: Pick<SessionInfo, 'model' | 'effort' | 'fast'>;
  /** The start or the end of the latest turn. */
  turn?: SessionEvent;
  /** A turn has begun and not ended, even if its start was not read. */
  hasOpenTurn?: boolean;
  /** When a tool call last gave the model a result. */
  settledAt?: number;
  contextPercent?: number;
  /** The usage windows of each rate limit, by its id. An account can have several limits. */
  limits: Record<string, Omit<Meter, 'account'>[]>;
}

const lineSchema = lazy(() => {
  const text = lenient(z.string());
  const window = lenient(
    z.object({ used_percent: z.number(), window_minutes: z.number(), resets_at: lenient(z.number()) }),
  );
  const payload = z.object({
    type: text,
    originator: text,
    source: text,
    approvals_reviewer: text,
    model: text,
    effort: text,
    thread_settings: lenient(z.object({ model: text, reasoning_effort: text, service_tier: text })),
    last_agent_message: text,
    error: lenient(z.object({ message: z.string(), codex_error_info: z.optional(z.unknown()) })),
    info: lenient(
      z.object({
        last_token_usage: z.object({ total_tokens: z.number() }),
        model_context_window: z.number(),
      }),
    ),
    rate_limits: lenient(z.object({ limit_id: text, primary: window, secondary: window })),
  });
  return z.object({ timestamp: z.string(), type: z.string(), payload });
});

type RolloutLine = z.infer<ReturnType<typeof lineSchema>>;

const WORTH_PARSING =
  /"type": ?"(session_meta|turn_context|thread_settings_applied|task_started|task_complete|turn_aborted|token_count)"/;

/** A tool call or its result. It is matched rather than parsed, because the line holds the whole output. */
const CALL = /^\{"timestamp":"([^"]{0,40})".{0,80}"payload":\{"type":"\w{1,40}_call(_output)?"/;
/** A slow script returns an interim result, and may then still be waiting for an approval. */
const STILL_RUNNING = /Script running/;

function withLine(rollout: Rollout, { timestamp, type, payload }: RolloutLine): Rollout {
  const at = Date.parse(timestamp) || 0;
  switch (type === 'event_msg' ? payload.type : type) {
    case 'session_meta':
      return { ...rollout, originator: payload.originator, source: payload.source };
    case 'turn_context': {
      const settings = { ...rollout.settings, ...modelSettings(payload.model, payload.effort) };
      return { ...rollout, reviewer: payload.approvals_reviewer, settings };
    }
    case 'thread_settings_applied':
      return withThreadSettings(rollout, payload);
    case 'task_started':
      return withTurn(rollout, { type: 'woke', at, returned: null });
    case 'turn_aborted':
      return withTurn(rollout, { type: 'interrupted', at });
    case 'task_complete': {
      const { error } = payload;
      const lastWords = lastWordsOf(payload.last_agent_message);
      if (!error) return withTurn(rollout, { type: 'finished', at, background: null, lastWords });
      const reason = failureReason(`${JSON.stringify(error.codex_error_info)} ${error.message}`);
      return withTurn(rollout, { type: 'failed', at, reason, detail: excerpt(error.message) });
    }
    case 'token_count':
      return withUsage(rollout, payload, at);
    default:
      return rollout;
  }
}

function modelSettings(model: string | undefined, effort: string | undefined): Rollout['settings'] {
  return { model: excerpt(model) ?? undefined, effort: excerpt(effort) ?? undefined };
}

/** Codex writes these at /model and /fast, and for each turn. Fast mode is the service tier `priority`. */
function withThreadSettings(rollout: Rollout, { thread_settings: applied }: RolloutLine['payload']): Rollout {
  if (!applied) return rollout;
  const fast = applied.service_tier === 'priority';
  return { ...rollout, settings: { ...modelSettings(applied.model, applied.reasoning_effort), fast } };
}

function withTurn(rollout: Rollout, turn: SessionEvent): Rollout {
  return { ...rollout, turn, hasOpenTurn: turn.type === 'woke' };
}

function withCall(rollout: Rollout, at: number, isSettled: boolean): Rollout {
  if (isSettled) return { ...rollout, settledAt: at };
  // A result from before the clock was set back would close the request for this call.
  return isFromTheFuture({ at: rollout.settledAt ?? 0 }, at) ? { ...rollout, settledAt: undefined } : rollout;
}

function withUsage(
  rollout: Rollout,
  { info, rate_limits: limits }: RolloutLine['payload'],
  at: number,
): Rollout {
  const windows = [limits?.primary, limits?.secondary].flatMap((window) =>
    window
      ? [
          {
            windowMinutes: window.window_minutes,
            percent: window.used_percent,
            resetsAt: window.resets_at ? window.resets_at * 1000 : null,
            at,
          },
        ]
      : [],
  );
  const limit = limits?.limit_id ?? 'codex';
  const marked = windows.map((window) => {
    const earlier = rollout.limits[limit]?.find(
      ({ windowMinutes }) => windowMinutes === window.windowMinutes,
    );
    return { ...window, fellAt: earlier && hasFallen(earlier, window) ? at : earlier?.fellAt };
  });
  return {
    ...rollout,
    ...(info?.model_context_window && {
      contextPercent: (100 * info.last_token_usage.total_tokens) / info.model_context_window,
    }),
    limits: windows.length > 0 ? { ...rollout.limits, [limit]: marked } : rollout.limits,
  };
}

export const ROLLOUT: LineReducer<Rollout> = {
  name: 'rollout',
  empty: { limits: {} },
  fold: (rollout, lines) =>
    lines.reduce((soFar, raw) => {
      const [, time, isResult] = CALL.exec(raw) ?? [];
      if (time) return withCall(soFar, Date.parse(time) || 0, Boolean(isResult) && !STILL_RUNNING.test(raw));
      const line = WORTH_PARSING.test(raw) ? parseJson(raw, lineSchema()) : undefined;
      return line ? withLine(soFar, line) : soFar;
    }, rollout),
  // So much is written only during a turn. If that has ended, the lines after the gap say so.
  afterGap: (rollout, head) => ({
    // The settings at the file's start may have been changed since.
    ...(rollout.originator ? rollout : { ...head(), settings: undefined }),
    turn: undefined,
    hasOpenTurn: true,
  }),
};

const indexSchema = lazy(() => z.object({ id: z.string(), thread_name: z.string() }));

/** Takes a session's title, automatic or from /rename, from its last line in session_index.jsonl. */
export function titleReducer(id: string): LineReducer<string | null> {
  return {
    name: `title of ${id}`,
    empty: null,
    fold(title, lines) {
      const entries = lines.filter((line) => line.includes(id)).map((line) => parseJson(line, indexSchema()));
      return excerpt(entries.findLast((entry) => entry?.id === id)?.thread_name) ?? title;
    },
    afterGap: (title) => title,
  };
}
