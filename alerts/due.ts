// Which sessions deserve an alert right now. Pure: what was sent before comes in as `claims`.
import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { Config } from '../core/config/settings.ts';
import type { Board } from '../core/model/board.ts';
import { needsYou, type Session } from '../core/model/session.ts';

/** One alert: for the state that began at `start`, or its `round`th reminder. */
export interface AlertId {
  key: string;
  start: number;
  round: number;
}

export interface Alert {
  session: Session;
  id: AlertId;
}

/** A state that is over sooner was a flicker, such as a request that another hook approves. */
const SETTLE_MS = 1500;
/** How long an alert may wait for others of the same burst to settle. */
const BURST_MS = 5000;
/** Finishing is news only for so long, which keeps old sessions quiet when the option is first turned on. */
const FINISH_IS_NEWS_MS = 10 * 60_000;
/** The round under which a finished session's escalation is claimed. */
const ESCALATION = 1;

function alertIdFor(session: Session, config: Config, now: number): AlertId | undefined {
  const { key, state, since, snoozeEnd, escalated, unseen, snoozed } = session;
  // The end of a snooze brings a new alert.
  const start = Math.max(since, snoozeEnd ?? 0);
  if (escalated && !snoozed) return { key, start, round: ESCALATION };
  if (needsYou(session)) {
    const interval = state === 'error' ? 0 : minutesToMilliseconds(config.ALERT_REMINDER_MINUTES);
    return { key, start, round: interval > 0 ? Math.max(0, Math.floor((now - start) / interval)) : 0 };
  }
  const isNews =
    config.ALERT_ON_FINISH &&
    unseen &&
    !snoozed &&
    session.reason === 'done' &&
    now - start < FINISH_IS_NEWS_MS;
  return isNews ? { key, start, round: 0 } : undefined;
}

export function currentAlerts({ sessions, now }: Board, config: Config): Alert[] {
  return sessions.flatMap((session) => {
    const id = alertIdFor(session, config, now);
    return id ? [{ session, id }] : [];
  });
}

/** Two sources can date the same state a moment apart. */
export function covers(sent: AlertId, id: AlertId): boolean {
  return Math.abs(sent.start - id.start) < SETTLE_MS && sent.round >= id.round;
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
