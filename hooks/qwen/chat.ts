// Reads a session's transcript for what fires no hook: its title, a change of model, and turns that nobody began. It
// also has an API error sooner than the hook does.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { SessionEvent } from '../../core/model/events.ts';
import { parseJson } from '../../core/system/files.ts';
import type { LineReducer } from '../../core/system/tail.ts';
import { failureOf } from '../shared/session-info.ts';

export interface Chat {
  title?: string | null;
  model?: string;
  repliedAt?: number;
  /** A /goal is active, so each turn is followed by another. */
  hasGoal?: boolean;
  /** The start of the latest turn that a background task, a schedule or a goal began. */
  woke?: SessionEvent;
  /** The latest request to fail, unless a reply has followed. Qwen Code may still be trying it again. */
  failure?: SessionEvent;
}

const lineSchema = lazy(() => {
  const text = lenient(z.string());
  return z.object({
    type: z.string(),
    timestamp: z.string(),
    subtype: text,
    model: text,
    systemPayload: lenient(
      z.object({
        customTitle: text,
        snapshot: lenient(z.object({ goal: z.object({ status: z.string() }) })),
        uiEvent: lenient(z.object({ error_message: z.string(), prompt_id: z.string() })),
      }),
    ),
  });
});

/** Most of the file is tools' output and telemetry. */
const WORTH_PARSING =
  /"type": ?"assistant"|"subtype": ?"(?:custom_title|notification|cron|goal_runtime|goal_state)"|"qwen-code\.api_error"/;
/** The id of a turn's own request, unlike that of a subagent's or of a request for a title. */
const TURN_ID = /^[\w-]+#{8}\d+$/;

function withLine(chat: Chat, raw: string): Chat {
  const line = WORTH_PARSING.test(raw) ? parseJson(raw, lineSchema()) : undefined;
  if (!line) return chat;
  const at = Date.parse(line.timestamp) || 0;
  if (line.type === 'assistant')
    return { ...chat, failure: undefined, repliedAt: at, model: excerpt(line.model) ?? chat.model };
  if (line.subtype === 'custom_title') return { ...chat, title: excerpt(line.systemPayload?.customTitle) };
  if (line.subtype === 'goal_state')
    return { ...chat, hasGoal: line.systemPayload?.snapshot?.goal.status === 'active' };
  const error = line.systemPayload?.uiEvent;
  if (error && TURN_ID.test(error.prompt_id))
    return { ...chat, failure: failureOf(undefined, error.error_message, at) };
  if (line.type !== 'user') return chat;
  const returned = /<task-id>([^<]{1,200})<\/task-id>/.exec(raw)?.[1] ?? null;
  return { ...chat, woke: { type: 'woke', at, returned } };
}

export const CHAT: LineReducer<Chat> = {
  name: 'qwen chat',
  empty: {},
  fold: (chat, lines) => lines.reduce(withLine, chat),
  afterGap: (chat, head) => ({ title: chat.title ?? head().title, model: chat.model }),
};
