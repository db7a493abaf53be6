import type { Language } from '../language/languages.ts';
import { LOCAL } from './origin.ts';
import type { Problem } from './problem.ts';
import type { Session } from './session.ts';
import { STATES } from './states.ts';

/** How much of an account's allowance for one window of time is used. */
export interface Meter {
  account: string;
  windowMinutes: number;
  percent: number;
  resetsAt: number | null;
  /** When the figure was last confirmed. */
  at: number;
  /** `at` is when the API gave the figure, and not merely when it was passed on. */
  isDated?: boolean;
}

export interface Board {
  now: number;
  sessions: Session[];
  meters: Meter[];
  problems: Problem[];
  /** How many live sessions the user has dismissed. */
  dismissed: number;
  installed: boolean;
  language: Language;
}

/** How many sessions from elsewhere may stand among this machine's own. A sandbox can claim any number and age. */
const MOST_GUESTS_IN_FRONT = 15;

/** The sessions that go behind all others wherever room or patience is limited. */
export function overflowOf(sessions: readonly Session[]): Set<Session> {
  // The places go round the origins, so that one cannot take them all.
  const seen = new Map<string, number>();
  const guests = sessions
    .filter(({ origin }) => origin !== LOCAL)
    .map((session) => {
      const round = seen.get(session.origin) ?? 0;
      seen.set(session.origin, round + 1);
      return { session, round };
    });
  const behind = guests.sort((a, b) => a.round - b.round).slice(MOST_GUESTS_IN_FRONT);
  return new Set(behind.map(({ session }) => session));
}

export function inBoardOrder(a: Session, b: Session): number {
  return STATES.indexOf(a.state) - STATES.indexOf(b.state) || a.since - b.since || (a.key < b.key ? -1 : 1);
}
