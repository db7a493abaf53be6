// Decides which sessions are due a push, and when a failed push is tried again. It does no I/O.
import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { needsYou, type Session } from '../../core/model/session.ts';
import { isFromTheFuture } from '../../core/model/timeline.ts';
import type { PushLog } from '../../core/store/pushes.ts';
import { type Alert, SETTLE_MS, startOf } from '../due.ts';

/** How long a push may wait for sessions that are about to be due too. */
const BURST_MS = 20_000;
/** A guest's need is dated by its arrival, which can be this much later after the guest was out of reach. */
const SAME_NEED_WITHIN_MS = 30_000;
const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 5 * 60_000;
const LONGEST_REQUESTED_WAIT_MS = 24 * 3_600_000;
const MOST_REMEMBERED = 100;

/** When the session began to need the user. A finished one does so only once it has escalated. */
function neededSince(session: Session, config: Config): number {
  const { escalated, unseenSince } = session;
  const escalatedAt =
    escalated && unseenSince ? unseenSince + minutesToMilliseconds(config.IDLE_ESCALATE_MINUTES) : 0;
  return Math.max(startOf(session), escalatedAt);
}

export function duePushes({ sessions, now }: Board, config: Config, { pushed, failure }: PushLog): Alert[] {
  // A failure from before the clock was set back must not hold up pushes until the clock has caught up.
  if (failure && now >= failure.at && now < failure.retryAt) return [];
  const delay = Math.max(minutesToMilliseconds(config.ALERT_PUSH_MINUTES), SETTLE_MS);
  // The need after one that was pushed cannot have begun before that push.
  const tolerance = Math.min(delay, SAME_NEED_WITHIN_MS);
  const unpushed = sessions
    .filter((session) => needsYou(session) && !session.isSetAside)
    .map((session) => ({ session, id: { key: session.key, start: startOf(session), round: 0 } }))
    .filter(
      ({ id }) => !pushed.some(({ key, start }) => key === id.key && Math.abs(start - id.start) < tolerance),
    );
  const dueTimes = unpushed
    .map(({ session }) => neededSince(session, config))
    .map((at) => (isFromTheFuture({ at }, now) ? now : at + delay));
  const burstEnd = Math.min(...dueTimes) + BURST_MS;
  if (dueTimes.some((time) => time > now && time <= burstEnd)) return [];
  return unpushed.filter((_, index) => (dueTimes[index] ?? Infinity) <= now);
}

/** A session that has left the board is remembered for a while, since a guest may only be out of reach. */
export function afterSuccess(
  { pushed, target }: PushLog,
  sent: Alert[],
  live: Session[],
  now: number,
): PushLog {
  const starts = new Map([...pushed, ...sent.map(({ id }) => id)].map(({ key, start }) => [key, start]));
  const liveKeys = new Set(live.map(({ key }) => key));
  const kept = [...starts]
    .map(([key, start]) => ({ key, start }))
    .filter(({ key }, index) => liveKeys.has(key) || index >= starts.size - MOST_REMEMBERED);
  return { pushed: kept, target, succeededAt: now, failure: null };
}

/** `requestedWaitMs` is how long the server has asked to be left alone. */
export function afterFailure(log: PushLog, cause: string, requestedWaitMs: number, now: number): PushLog {
  const count = (log.failure?.count ?? 0) + 1;
  const backOff = Math.min(FIRST_RETRY_MS * 2 ** (count - 1), LONGEST_RETRY_MS);
  const wait = Math.max(backOff, Math.min(requestedWaitMs, LONGEST_REQUESTED_WAIT_MS));
  return { ...log, failure: { at: now, cause, count, retryAt: now + wait } };
}
