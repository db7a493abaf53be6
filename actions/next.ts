import { type Board, overflowOf } from '../core/model/board.ts';
import { needsYou, type Session } from '../core/model/session.ts';

/** After this long, a session that still needs you goes back to the head of the queue. */
const VISIT_COUNTS_MS = 10 * 60_000;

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
