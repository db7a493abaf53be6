// Picks the session that `claudebar next` goes to.
import { type Board, overflowOf } from '../core/model/board.ts';
import { needsYou, type Session } from '../core/model/session.ts';

/** For this long after a visit, a session that still needs the user stays at the back of the queue. */
const RECENT_VISIT_MS = 10 * 60_000;

/** The session that has needed the user longest, or else an unseen one. A just-visited one comes last. */
export function nextSession({ sessions, now }: Board): Session | undefined {
  const recentVisitAt = ({ seenAt, since }: Session): number =>
    seenAt && seenAt >= since && now - seenAt < RECENT_VISIT_MS ? seenAt : 0;
  const overflow = overflowOf(sessions);
  return sessions
    .filter((session) => needsYou(session) || (session.unseen && !session.snoozed))
    .sort(
      (a, b) =>
        recentVisitAt(a) - recentVisitAt(b) ||
        Number(overflow.has(a)) - Number(overflow.has(b)) ||
        Number(needsYou(b)) - Number(needsYou(a)) ||
        a.since - b.since,
    )[0];
}
