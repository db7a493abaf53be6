// Which session a display with room for one shows, and what it is seen to be doing.
import type { Board } from '../../core/model/board.ts';
import { needsYou, type Session } from '../../core/model/session.ts';

export const POSES = ['working', 'thinking', 'permission', 'waiting', 'error', 'done', 'asleep'] as const;
export type Pose = (typeof POSES)[number];

/** After this long, a session that has finished or failed gives way to one that still works. */
const DONE_HOLDS_MS = 60_000;

export function isBlocked(session: Session): boolean {
  return needsYou(session) && (session.state === 'permission' || session.state === 'waiting');
}

export function talkedAt({ since, glance, state }: Session): number {
  // An error draws attention once, as a prompt does.
  return state === 'error' ? since : since + glance.talkedAfter;
}

export function subjectOf({ sessions, now }: Board): Session | undefined {
  const awake = sessions.filter(({ snoozed }) => !snoozed);
  const [blocked] = awake.filter(isBlocked).sort((a, b) => b.since - a.since);
  const recent = awake.sort((a, b) => talkedAt(b) - talkedAt(a) || b.since - a.since);
  return (
    blocked ??
    recent.find(({ state, since }) => state === 'working' || now - since < DONE_HOLDS_MS) ??
    recent[0]
  );
}

export function poseOf(session: Session | undefined, now: number): Pose {
  if (!session) return 'asleep';
  const { state, reason, unseen, since, glance } = session;
  if (state === 'ready')
    return unseen || (reason === 'done' && now - since < DONE_HOLDS_MS) ? 'done' : 'asleep';
  return state === 'working' && glance.isThinking ? 'thinking' : state;
}
