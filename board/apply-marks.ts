import { minutesToMilliseconds } from 'date-fns/minutesToMilliseconds';
import type { Mark, Marks } from '../core/store/marks.ts';
import type { Session, Sighting, Verdict } from '../core/model/session.ts';
import type { Config } from '../core/config/settings.ts';

/** What the user has said about a session. */
export interface Choices {
  marks: Marks;
  alias: string | null;
  config: Config;
}

export function toSession(sighting: Sighting, { marks, alias, config }: Choices, now: number): Session {
  const verdict = withErrorCleared(sighting, marks);
  const unseenSince = unseenSinceOf(verdict, marks);
  const escalateAfter = minutesToMilliseconds(config.IDLE_ESCALATE_MINUTES);
  const snoozeEnd = marks.snoozed?.until ?? null;
  return {
    ...verdict,
    alias,
    unseen: unseenSince !== null,
    escalated: unseenSince !== null && escalateAfter > 0 && now - unseenSince >= escalateAfter,
    seenAt: marks.seen?.at ?? null,
    snoozeEnd,
    snoozed: snoozeEnd !== null && now < snoozeEnd,
    hidden: stillApplies(marks.dismissed, verdict) ? 'dismissed' : verdict.hidden,
  };
}

/** The time catches a state that was left and entered again between two looks. */
function stillApplies(mark: Mark | undefined, { state, since }: Verdict): mark is Mark {
  return mark?.state === state && since <= mark.at;
}

function withErrorCleared(verdict: Sighting, { cleared }: Marks): Sighting {
  if (!stillApplies(cleared, verdict)) return verdict;
  return { ...verdict, state: 'ready', reason: null, detail: null, rule: 'You cleared its error.' };
}

function unseenSinceOf(verdict: Verdict, { seen, unread }: Marks): number | null {
  if (verdict.state !== 'ready') return null;
  if (stillApplies(unread, verdict)) return unread.at;
  return verdict.reason === 'done' && !stillApplies(seen, verdict) ? verdict.since : null;
}
