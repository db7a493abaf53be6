// The output of `claudebar status --json`.
import { translator } from '../core/language/languages.ts';
import { type Answering, isAnswerable } from '../core/model/answer.ts';
import type { Board, Meter } from '../core/model/board.ts';
import type { Request } from '../core/model/request.ts';
import { sharedFieldsOf } from '../core/model/row.ts';
import type { Session } from '../core/model/session.ts';
import { changeText } from './full-text.ts';
import { levelOf } from './meters.ts';

/** Scripts rely on these fields: add to them, but never rename or remove one. See docs/commands.md. */
function publicFields(session: Session): object {
  const { key, since, origin, profile, alias, unseen, escalated, snoozed, snoozeEnd } = session;
  const { glance, isRead, promptedAfter, processKey, isResumed, tmuxWindow, fullMessage, ...shown } =
    sharedFieldsOf(session);
  const { isSlow, quietFrom, wakesAfter, request, ...shownAsTheyAre } = shown;
  return {
    key,
    ...shownAsTheyAre,
    request: request && publicRequest(request, session.answering),
    since: new Date(since).toISOString(),
    origin,
    profile,
    slow: isSlow,
    quietSince: quietFrom === null ? null : new Date(since + quietFrom).toISOString(),
    wakesAt: wakesAfter === null ? null : new Date(since + wakesAfter).toISOString(),
    alias,
    unseen,
    escalated,
    snoozedUntil: snoozed && snoozeEnd ? new Date(snoozeEnd).toISOString() : null,
  };
}

function publicRequest(
  { id, kind, text, description, questions, change, truncated }: Request,
  answering: Answering | undefined,
): object {
  return {
    id,
    kind,
    text,
    description: description ?? ((change && changeText(change, translator('en'))) || null),
    questions,
    answerable: isAnswerable(answering),
    ...(answering && {
      answers: answering.verbs,
      always: answering.grants,
      folder: answering.folder ?? null,
    }),
    truncated,
  };
}

/** The output of `claudebar show --json`: the session's fields, with the whole of its last message. */
export function renderSessionJson(session: Session): string {
  const { message, fullMessage } = session;
  const json = {
    version: 1,
    ...publicFields(session),
    message: fullMessage?.text ?? message,
    messageTruncated: fullMessage?.truncated ?? false,
  };
  return `${JSON.stringify(json)}\n`;
}

function publicMeter(meter: Meter, now: number): object {
  const { account, windowMinutes, percent, resetsAt, at } = meter;
  return {
    account,
    windowMinutes,
    percent,
    level: levelOf(meter, now),
    resetsAt: resetsAt === null ? null : new Date(resetsAt).toISOString(),
    updatedAt: new Date(at).toISOString(),
  };
}

export function renderJson({ sessions, meters, problems, now }: Board): string {
  const usage = meters.map((meter) => publicMeter(meter, now));
  const json = {
    version: 1,
    sessions: sessions.map(publicFields),
    usage,
    problems: problems.map(({ what, remedy }) => ({ what, remedy })),
  };
  return `${JSON.stringify(json)}\n`;
}
