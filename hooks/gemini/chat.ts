// Reads a session's transcript for what fires no hook: Esc, refused tool calls and errors.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import { lenient } from '../../core/base/lenient.ts';
import { excerpt } from '../../core/base/text.ts';
import type { SessionEvent } from '../../core/model/events.ts';
import { type LastWords, lastWordsOf } from '../../core/model/last-words.ts';
import { isFromTheFuture } from '../../core/model/timeline.ts';
import { parseJson } from '../../core/system/files.ts';
import type { LineReducer } from '../../core/system/tail.ts';
import { argumentsLine } from '../shared/requests/content.ts';
import { askQuestions } from '../shared/requests/questions.ts';
import { failureReason, innerMessage } from '../shared/session-info.ts';

export const QUESTION_TOOL = 'ask_user';

export interface PendingCall {
  id: string;
  name: string;
  /** The call's questions or arguments, in one line. */
  line: string | null;
}

export interface Chat {
  model?: string;
  /** The latest reply's calls that have not ended. */
  calls: PendingCall[];
  /** The latest reply, if it made no calls. */
  lastWords?: LastWords;
  /** When a batch of tool calls last got its results. */
  settledAt: number;
  /** The time of the latest reply. */
  repliedAt?: number;
  /** The interruption or error that ended the latest turn, unless a newer reply has followed. */
  brokenOff?: SessionEvent;
}

const lineSchema = lazy(() => {
  const text = z.catch(z.string(), '');
  const args = lenient(z.record(z.string(), z.unknown()));
  return z.object({
    type: z.string(),
    timestamp: z.string(),
    model: lenient(z.string()),
    content: lenient(z.union([z.string(), z.array(z.object({ functionResponse: z.optional(z.unknown()) }))])),
    toolCalls: lenient(z.array(z.object({ id: text, name: text, status: text, args }))),
  });
});

type ChatLine = z.infer<ReturnType<typeof lineSchema>>;

export function parseChatLine(raw: string): ChatLine | undefined {
  return parseJson(raw, lineSchema());
}

function pendingCallsIn(toolCalls: NonNullable<ChatLine['toolCalls']>): PendingCall[] {
  return toolCalls
    .filter(({ status }) => !/^(success|error|cancelled)$/.test(status))
    .map(({ id, name, args = {} }) => ({
      id,
      name,
      line: name === QUESTION_TOOL ? askQuestions(id, args.questions).detail : excerpt(argumentsLine(args)),
    }));
}

function withLine(chat: Chat, { type, timestamp, model, content, toolCalls = [] }: ChatLine): Chat {
  const at = Date.parse(timestamp) || 0;
  const text = typeof content === 'string' ? content : '';
  if (type === 'info' && /^Request cancel+ed/i.test(text))
    return { ...chat, brokenOff: { type: 'interrupted', at } };
  if (type === 'error' && text.includes('API Error')) {
    return {
      ...chat,
      brokenOff: { type: 'failed', at, reason: failureReason(text), detail: excerpt(innerMessage(text)) },
    };
  }
  if (type === 'gemini') {
    // A reply is written again, with its original time, whenever one of its calls changes. So only a reply
    // with a later time shows that the session has moved on.
    const brokenOff = at > (chat.brokenOff?.at ?? 0) ? undefined : chat.brokenOff;
    return {
      ...chat,
      brokenOff,
      repliedAt: at,
      model: excerpt(model) ?? chat.model,
      calls: pendingCallsIn(toolCalls),
      lastWords: toolCalls.length === 0 ? lastWordsOf(text) : undefined,
    };
  }
  const hasResults =
    type === 'user' && Array.isArray(content) && content.some((part) => part.functionResponse);
  if (hasResults) return { ...chat, settledAt: at };
  return type === 'user' ? { ...chat, lastWords: undefined } : chat;
}

/** Forgets what is dated after a new message, which happens when the clock was set back in between. */
function withoutLaterFacts(chat: Chat, { type, timestamp }: ChatLine): Chat {
  const { settledAt, brokenOff, repliedAt = 0 } = chat;
  const at = Date.parse(timestamp);
  const isNewMessage = type === 'user' || (type === 'gemini' && at !== repliedAt);
  const newest = Math.max(settledAt, brokenOff?.at ?? 0, repliedAt);
  return isNewMessage && isFromTheFuture({ at: newest }, at)
    ? { model: chat.model, calls: [], settledAt: 0 }
    : chat;
}

export const CHAT: LineReducer<Chat> = {
  name: 'chat',
  empty: { calls: [], settledAt: 0 },
  fold: (chat, lines) =>
    lines
      .flatMap((raw) => parseChatLine(raw) ?? [])
      .reduce((soFar, line) => withLine(withoutLaterFacts(soFar, line), line), chat),
  afterGap: ({ model }) => ({ model, calls: [], settledAt: 0 }),
};
