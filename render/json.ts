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
  const {
    glance,
    isRead,
    isSetAside,
    promptedAfter,
    processKey,
    isResumed,
    tmuxWindow,
    fullMessage,
    ...shown
  } = sharedFieldsOf(session);
  const { isSlow, quietFrom, wakesAfter, request, ...shownAsTheyAre } = shown;
  return {
    key,
    ...shownAsTheyAre,
    request: request && publicRequest(request, session.answering),
    since: isoTime(since),
    origin,
    profile,
    slow: isSlow,
    quietSince: quietFrom === null ? null : isoTime(since + quietFrom),
    wakesAt: wakesAfter === null ? null : isoTime(since + wakesAfter),
    alias,
    unseen,
    escalated,
    snoozedUntil: snoozed && snoozeEnd ? isoTime(snoozeEnd) : null,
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
  const { account, windowMinutes, percent, resetsAt, at, isFromSandbox = false } = meter;
  return {
    account,
    windowMinutes,
    percent,
    level: levelOf(meter, now),
    resetsAt: resetsAt === null ? null : isoTime(resetsAt),
    updatedAt: isoTime(at),
    fromSandbox: isFromSandbox,
  };
}

/** What names a session, and its state, for one that may no longer be on the board. */
export function identityFields(session: Session): object {
  const { key, agent, id, origin, profile, project, alias, branch, name, state, reason, since } = session;
  return {
    key,
    agent,
    id,
    origin,
    profile,
    project,
    alias,
    branch,
    name,
    state,
    reason,
    since: isoTime(since),
  };
}

export function isoTime(time: number): string {
  return new Date(time).toISOString();
}

function endedFields(session: Session): object[] {
  const { title, prompt, cwd, ended } = session;
  return ended
    ? [{ ...identityFields(session), title, prompt, cwd, endedAt: isoTime(ended.at), wasOpen: ended.wasOpen }]
    : [];
}

export function renderJson({ sessions, ended, meters, problems, now }: Board): string {
  const usage = meters.map((meter) => publicMeter(meter, now));
  const json = {
    version: 1,
    sessions: sessions.map(publicFields),
    ended: ended.flatMap(endedFields),
    usage,
    problems: problems.map(({ what, remedy }) => ({ what, remedy })),
  };
  return `${JSON.stringify(json)}\n`;
}
