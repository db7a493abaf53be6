// Decides when `claudebar wait` is over.
import { LOCAL } from './origin.ts';
import type { Session } from './session.ts';
import { hasDialog, isHalted } from './states.ts';

export const GOALS = ['done', 'needs-you'] as const;
export type Goal = (typeof GOALS)[number];

/**
 * How long a prompt that has just been sent may take to show on the board. A guest's also has to cross the bridge or
 * the network, and an answer to a dialog needs no hook to start.
 */
export const PROMPT_LAG_MS = { local: 5000, guest: 10_000 };
const ANSWER_LAG_MS = { local: 1000, guest: 3000 };

export interface Wait {
  /** Without a goal, either ends the wait. */
  goal: Goal | undefined;
  /** The session as it was when the wait began. */
  first: Session;
  beganAt: number;
}

function goalReachedBy({ state, reason, suspended, wakesAfter }: Session): Goal | undefined {
  if (isHalted(state)) return 'needs-you';
  // A session that is suspended, or sleeps between the turns of a loop, is ready without being done.
  return state === 'ready' && (reason === 'done' || (!suspended && wakesAfter === null)) ? 'done' : undefined;
}

/**
 * The time from which the session's present state ends the wait, or Infinity if it never does. The state that the
 * session already had may be about to end, so that counts only once nothing has followed it for a while.
 */
export function reachedAt({ goal, first, beganAt }: Wait, session: Session): number {
  const reached = goalReachedBy(session);
  if (!reached || reached !== (goal ?? reached)) return Infinity;
  // A row falls back on the previous turn's result if the agent's own status lags behind its hook.
  const hasMovedOn = session.state !== first.state && session.since >= first.since;
  if (hasMovedOn || session.since > beganAt) return beganAt;
  const lag = hasDialog(session.state) ? ANSWER_LAG_MS : PROMPT_LAG_MS;
  return beganAt + lag[session.origin === LOCAL ? 'local' : 'guest'];
}
