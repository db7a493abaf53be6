// Picks the session that `claudebar next` goes to, and the request that follows an answer.
import { type Board, overflowOf } from '../core/model/board.ts';
import { needsYou, type Session, takesAnswers } from '../core/model/session.ts';

/** For this long after a visit, a session that still needs the user stays at the back of the queue. */
const RECENT_VISIT_MS = 10 * 60_000;

/**
 * The session that has needed the user longest, or else an unseen one. Among the finished, those that end in a
 * question come first. A just-visited one comes last.
 */
export function nextSession({ sessions, now }: Board): Session | undefined {
  const recentVisitAt = ({ seenAt, since }: Session): number =>
    seenAt && seenAt >= since && now - seenAt < RECENT_VISIT_MS ? seenAt : 0;
  const overflow = overflowOf(sessions);
  const queue = sessions.filter((session) => needsYou(session) || (session.unseen && !session.snoozed));
  const isAnyAsking = queue.some(({ asksYou }) => asksYou);
  // Blocked sessions come first, and escalated ones count as such. But no other finished one may precede a question.
  function rank(session: Session): number {
    if (session.asksYou) return session.escalated ? 0 : 1;
    if (session.escalated) return isAnyAsking ? 2 : 0;
    return needsYou(session) ? 0 : 3;
  }
  return queue.sort(
    (a, b) =>
      recentVisitAt(a) - recentVisitAt(b) ||
      Number(overflow.has(a)) - Number(overflow.has(b)) ||
      rank(a) - rank(b) ||
      a.since - b.since,
  )[0];
}

/** The request to offer after an answer: another of the same session, or else the first on the board. */
export function nextRequest(
  { sessions }: Board,
  answeredId: string,
  answeredKey?: string,
): Session | undefined {
  const asking = sessions.filter((session) => takesAnswers(session) && session.request?.id !== answeredId);
  return asking.find(({ key }) => key === answeredKey) ?? asking[0];
}
