import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { DerivedState, ObservedSession, Session } from '../core/model/session.ts';
import { isFromTheFuture } from '../core/model/timeline.ts';
import type { Mark, Marks } from '../core/store/marks.ts';
import type { SessionSettings } from './context.ts';

/** The user's marks and alias for one session, and the settings that affect them. */
export interface UserMarks {
  marks: Marks;
  alias: string | null;
  config: SessionSettings;
}

export function applyMarks(
  observed: ObservedSession,
  { marks: storedMarks, alias, config }: UserMarks,
  now: number,
): Session {
  const marks = withoutMisdated(storedMarks, observed, now);
  const derived = withErrorCleared(observed, marks);
  const unseenSince = unseenSinceOf(derived, marks);
  const escalateAfter = minutesToMilliseconds(config.IDLE_ESCALATE_MINUTES);
  const snoozeEnd = snoozeEndOf(derived, marks);
  const snoozed = snoozeEnd !== null && now < snoozeEnd;
  const isDismissed = stillApplies(marks.dismissed, derived);
  return {
    ...derived,
    alias,
    unseen: unseenSince !== null,
    unseenSince,
    isRead: derived.reason === 'done' && unseenSince === null,
    escalated: unseenSince !== null && escalateAfter > 0 && now - unseenSince >= escalateAfter,
    seenAt: marks.seen?.at ?? null,
    snoozeEnd,
    snoozed,
    isSetAside: derived.isSetAside || snoozed || isDismissed,
    hidden: isDismissed ? 'dismissed' : derived.hidden,
  };
}

/** After the clock was set back, a mark would seem to be newer than the states that have followed it. */
function withoutMisdated(marks: Marks, { since }: DerivedState, now: number): Marks {
  const isForEarlierState = (mark: Mark): boolean =>
    isFromTheFuture(mark, now) && mark.until === undefined && (mark.since ?? since) !== since;
  if (!Object.values(marks).some(isForEarlierState)) return marks;
  return Object.fromEntries(Object.entries(marks).filter(([, mark]) => !isForEarlierState(mark)));
}

/**
 * A mark applies until the session's state changes. Comparing the times catches a state that was left and
 * entered again between two reads.
 */
function stillApplies(mark: Mark | undefined, { state, since }: DerivedState): mark is Mark {
  return mark?.state === state && since <= mark.at;
}

function withErrorCleared(observed: ObservedSession, { cleared }: Marks): ObservedSession {
  if (!stillApplies(cleared, observed)) return observed;
  return { ...observed, state: 'ready', reason: null, detail: null, rule: 'You cleared its error.' };
}

/** A prompt ends a snooze, since the user is working with the session again. */
function snoozeEndOf({ since, promptedAfter }: ObservedSession, { snoozed }: Marks): number | null {
  const isPromptedSince = snoozed && promptedAfter !== null && since + promptedAfter > snoozed.at;
  return isPromptedSince ? null : (snoozed?.until ?? null);
}

function unseenSinceOf(derived: ObservedSession, { seen, unread }: Marks): number | null {
  if (derived.state !== 'ready') return null;
  if (stillApplies(unread, derived)) return unread.at;
  return derived.reason === 'done' && !derived.isRead && !stillApplies(seen, derived) ? derived.since : null;
}
