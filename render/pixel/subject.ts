// The BUSY Bar's front display has room for one session, its "subject". This file picks that session and its
// "pose": the state as the display shows it.
import type { Board } from '../../core/model/board.ts';
import { needsYou, type Session } from '../../core/model/session.ts';
import { hasDialog } from '../../core/model/states.ts';

export const POSES = ['working', 'thinking', 'permission', 'waiting', 'error', 'done', 'asleep'] as const;
export type Pose = (typeof POSES)[number];

/** After this long, a session that has finished or failed yields the display to one that is still working. */
const SHOW_DONE_FOR_MS = 60_000;

export function isBlocked(session: Session): boolean {
  return needsYou(session) && hasDialog(session.state);
}

/** When the user last talked to the session, for ranking sessions by recency. */
export function talkedAt({ since, glance, state }: Session): number {
  // An error counts as a prompt, so that it brings its session to the display once.
  return state === 'error' ? since : since + glance.talkedAfter;
}

export function subjectOf({ sessions, now }: Board): Session | undefined {
  const unsnoozed = sessions.filter(({ snoozed }) => !snoozed);
  const [blocked] = unsnoozed.filter(isBlocked).sort((a, b) => b.since - a.since);
  const recent = unsnoozed.sort((a, b) => talkedAt(b) - talkedAt(a) || b.since - a.since);
  return (
    blocked ??
    recent.find(({ state, since }) => state === 'working' || now - since < SHOW_DONE_FOR_MS) ??
    recent[0]
  );
}

export function poseOf(session: Session | undefined, now: number): Pose {
  if (!session) return 'asleep';
  const { state, reason, unseen, since, glance } = session;
  if (state === 'ready')
    return unseen || (reason === 'done' && now - since < SHOW_DONE_FOR_MS) ? 'done' : 'asleep';
  return state === 'working' && glance.isThinking ? 'thinking' : state;
}
