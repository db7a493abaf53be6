import type { Board, Meter, Session } from '../core/model/session.ts';
import { levelOf } from './meters.ts';

/** Public: fields may be added here, never renamed or removed. docs/commands.md describes them. */
function publicFields(session: Session): object {
  const { key, agent, id, state, since, cwd, project, branch, title, prompt, detail, origin } = session;
  const {
    reason,
    root,
    profile,
    background,
    backgroundShell,
    hidden,
    model,
    effort,
    fast,
    contextPercent,
    recap,
    quietFrom,
    isSlow,
  } = session;
  const { alias, unseen, escalated, snoozed, snoozeEnd } = session;
  return {
    key,
    agent,
    id,
    state,
    since: new Date(since).toISOString(),
    cwd,
    project,
    branch,
    title,
    prompt,
    detail,
    origin,
    reason,
    root,
    profile,
    background,
    backgroundShell,
    hidden,
    model,
    effort,
    fast,
    contextPercent,
    recap,
    slow: isSlow,
    quietSince: quietFrom === null ? null : new Date(since + quietFrom).toISOString(),
    alias,
    unseen,
    escalated,
    snoozedUntil: snoozed && snoozeEnd ? new Date(snoozeEnd).toISOString() : null,
  };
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
  return `${JSON.stringify({ version: 1, sessions: sessions.map(publicFields), usage, problems })}\n`;
}
