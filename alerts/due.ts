// Decides which sessions are due an alert. It does no I/O: the caller passes in the alerts already sent.
import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { Config } from '../core/config/settings.ts';
import type { Board } from '../core/model/board.ts';
import { needsYou, type Session } from '../core/model/session.ts';

/** Identifies an alert by the session's key and the time its state began. `round` counts reminders from 1. */
export interface AlertId {
  key: string;
  start: number;
  round: number;
}

export interface Alert {
  session: Session;
  id: AlertId;
}

/** The debounce: a shorter state gets no alert, such as a request that another hook approves at once. */
export const SETTLE_MS = 1500;
/** How long an alert may wait for others of the same burst to settle. */
const BURST_MS = 5000;
/**
 * How long after a session finishes it may still alert. The limit keeps old sessions quiet when
 * ALERT_ON_FINISH is first turned on.
 */
const FINISH_ALERT_WINDOW_MS = 10 * 60_000;
/** The `round` of the alert for a finished session that has escalated. Its alert for finishing is round 0. */
const ESCALATION_ROUND = 1;

/** The end of a snooze brings a new alert. */
export function startOf({ since, snoozeEnd }: Session): number {
  return Math.max(since, snoozeEnd ?? 0);
}

function alertIdFor(session: Session, config: Config, now: number): AlertId | undefined {
  const { key, state, escalated, unseen, snoozed } = session;
  const start = startOf(session);
  if (escalated && !snoozed) return { key, start, round: ESCALATION_ROUND };
  if (needsYou(session)) {
    const interval = state === 'error' ? 0 : minutesToMilliseconds(config.ALERT_REMINDER_MINUTES);
    return { key, start, round: interval > 0 ? Math.max(0, Math.floor((now - start) / interval)) : 0 };
  }
  const hasJustFinished =
    config.ALERT_ON_FINISH &&
    unseen &&
    !snoozed &&
    session.reason === 'done' &&
    now - start < FINISH_ALERT_WINDOW_MS;
  return hasJustFinished ? { key, start, round: 0 } : undefined;
}

export function currentAlerts({ sessions, now }: Board, config: Config): Alert[] {
  return sessions.flatMap((session) => {
    const id = alertIdFor(session, config, now);
    return id ? [{ session, id }] : [];
  });
}

/**
 * Whether an alert that was sent makes `id` unnecessary. The start times need only be close, because two
 * sources can date the same state a moment apart.
 */
function covers(sent: AlertId, id: AlertId): boolean {
  return Math.abs(sent.start - id.start) < SETTLE_MS && sent.round >= id.round;
}

/**
 * The sent alerts that no process could send again. No setting may count here: another process, with other
 * settings, would send an alert again once it is forgotten.
 */
export function outdatedAlerts(sentAlerts: ReadonlyMap<string, AlertId[]>, sessions: Session[]): AlertId[] {
  const mayAlert = (session: Session): boolean =>
    session.hidden !== 'dismissed' && !session.snoozed && (needsYou(session) || session.unseen);
  const starts = new Map(sessions.filter(mayAlert).map((session) => [session.key, startOf(session)]));
  return [...sentAlerts].flatMap(([key, sent]) => {
    const start = starts.get(key);
    if (start === undefined) return sent;
    const current = sent.filter((id) => covers(id, { key, start, round: 0 }));
    const round = Math.max(...current.map((id) => id.round));
    return sent.filter((id) => !covers(id, { key, start, round }));
  });
}

export function dueAlerts(
  current: Alert[],
  sentAlerts: ReadonlyMap<string, AlertId[]>,
  now: number,
): Alert[] {
  const unsent = current.filter(({ id }) => !sentAlerts.get(id.key)?.some((sent) => covers(sent, id)));
  const settled = unsent.filter(({ id }) => now - id.start >= SETTLE_MS);
  const isBurstUnderWay =
    settled.length < unsent.length && settled.every(({ id }) => now - id.start < BURST_MS);
  return isBurstUnderWay ? [] : settled;
}
