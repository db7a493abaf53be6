import type { Language } from '../language/languages.ts';
import { LOCAL } from './origin.ts';
import type { Problem } from './problem.ts';
import type { Session } from './session.ts';
import { STATES } from './states.ts';

/** A usage meter: how much of an account's quota is used in one time window, such as five hours. */
export interface Meter {
  account: string;
  windowMinutes: number;
  percent: number;
  resetsAt: number | null;
  /** When the figure was last confirmed. */
  at: number;
  /** True if `at` is when the API gave the figure, rather than when an agent passed the figure on. */
  isDatedByApi?: boolean;
  /** When a session saw its own figure go down, as after a change of plan or login. */
  fellAt?: number;
  /** A sandbox reported the figure, so it may be of another account with the same name. */
  isFromSandbox?: boolean;
}

export interface Board {
  now: number;
  sessions: Session[];
  /** The sessions that can be resumed, the latest to end first. */
  ended: Session[];
  meters: Meter[];
  problems: Problem[];
  /** How many live sessions the user has dismissed. */
  dismissed: number;
  installed: boolean;
  language: Language;
  /** A time of less than a minute is shown as just that, without its seconds. */
  hidesSeconds?: boolean;
}

/** The sessions that were open when their terminal or the machine went down. */
export function wereOpen({ ended }: Board): Session[] {
  return ended.filter((session) => session.ended?.wasOpen);
}

/**
 * How many guest sessions are ranked together with the local ones. The limit is needed because a sandbox can
 * report any number of sessions, of any age.
 */
const MOST_RANKED_GUEST_SESSIONS = 15;

/**
 * The guest sessions over that limit. The rows and the `next` action rank them behind the others.
 */
export function overflowOf(sessions: readonly Session[]): Set<Session> {
  // Round-robin by origin, so that one guest cannot use up the whole limit.
  const countByOrigin = new Map<string, number>();
  const guests = sessions
    .filter(({ origin }) => origin !== LOCAL)
    .map((session) => {
      const round = countByOrigin.get(session.origin) ?? 0;
      countByOrigin.set(session.origin, round + 1);
      return { session, round };
    });
  const overflow = guests.sort((a, b) => a.round - b.round).slice(MOST_RANKED_GUEST_SESSIONS);
  return new Set(overflow.map(({ session }) => session));
}

export function inBoardOrder(a: Session, b: Session): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || a.since - b.since || (a.key < b.key ? -1 : 1);
}
