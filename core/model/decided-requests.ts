// Which of a session's requests are decided, so that their text can be deleted.
import type { SessionEvent } from './events.ts';
import { replay, type Timeline } from './timeline.ts';

/** A transcript can lag behind a hook, and until it catches up a new request may seem to be decided. */
const TRANSCRIPT_LAG_MS = 2000;

/**
 * For each request among a session's stored events that is no longer open, an event that keeps the request's effect
 * on the turn and has none of its text. They come newest first and all at once, since a reminder would count as a
 * request of its own if it outlasted the one that it repeats.
 */
export function standInsForDecided(
  stored: readonly SessionEvent[],
  { requests: open }: Timeline,
  now: number,
): Map<SessionEvent, SessionEvent> {
  const decided = stored.filter(({ type, at }) => type === 'asked' && !open.some((one) => one.at === at));
  if (decided.some(({ at }) => now - at < TRANSCRIPT_LAG_MS)) return new Map();
  function standInFor(request: SessionEvent): SessionEvent {
    const { at } = request;
    const beganTurn = replay(stored.filter((event) => event.at <= at)).turn === request;
    return beganTurn ? { type: 'woke', at, returned: null } : { type: 'noted', at, wasRequest: true };
  }
  return new Map(decided.toReversed().map((request) => [request, standInFor(request)]));
}
