import { excerpt } from '../core/base/text.ts';
import { type Board, needsYou, overflowOf, type Session } from '../core/model/session.ts';
import { aliasKey, setAlias } from '../core/store/aliases.ts';
import { clearMark, type MarkKind, setMark } from '../core/store/marks.ts';
import type { System } from '../core/system/system.ts';

export const DEFAULT_SNOOZE_MS = 3_600_000;
/** After this long, a session that still needs you goes back to the head of the queue. */
const VISIT_COUNTS_MS = 10 * 60_000;

function mark(kind: MarkKind, { key, state, since }: Session, { paths, now }: System, until?: number): void {
  setMark(paths, key, kind, { state, at: Math.max(now(), since), until });
}

/** Hides the row until its state next changes. */
export function dismiss(session: Session, system: System): void {
  mark('dismissed', session, system);
}

export function restore(sessions: Session[], { paths }: System): void {
  for (const { key } of sessions) clearMark(paths, key, 'dismissed');
}

/** After a visit that showed nothing. It still counts as a visit, so that `next` moves on. */
export function keepUnseen(session: Session, system: System): void {
  if (session.unseen) mark('unread', session, system);
}

export function markSeen(session: Session, system: System): void {
  mark('seen', session, system);
  clearMark(system.paths, session.key, 'unread');
}

export function markUnread(session: Session, system: System): void {
  mark('unread', session, system);
  clearMark(system.paths, session.key, 'seen');
}

/** A duration of 0 ends the snooze. */
export function snooze(session: Session, milliseconds: number, system: System): void {
  if (milliseconds > 0) mark('snoozed', session, system, system.now() + milliseconds);
  else clearMark(system.paths, session.key, 'snoozed');
}

export function clearErrors(sessions: Session[], system: System): void {
  for (const session of sessions.filter(({ state }) => state === 'error')) mark('cleared', session, system);
}

/** An empty name brings back the repository's own. */
export function rename(session: Session, name: string, { paths }: System): void {
  setAlias(paths, aliasKey(session), excerpt(name));
}

/** Whoever has needed you longest, then finished sessions. One that was just visited goes to the back. */
export function nextSession({ sessions, now }: Board): Session | undefined {
  const visitOf = ({ seenAt, since }: Session): number =>
    seenAt && seenAt >= since && now - seenAt < VISIT_COUNTS_MS ? seenAt : 0;
  const overflow = overflowOf(sessions);
  return sessions
    .filter((session) => needsYou(session) || (session.unseen && !session.snoozed))
    .sort(
      (a, b) =>
        visitOf(a) - visitOf(b) ||
        Number(overflow.has(a)) - Number(overflow.has(b)) ||
        Number(needsYou(b)) - Number(needsYou(a)) ||
        a.since - b.since,
    )[0];
}
