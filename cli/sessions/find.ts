// Turns a command's <session> argument into one session, or into the failure that says why it cannot.
import { Failure } from '../../core/base/errors.ts';
import { joined } from '../../core/base/text.ts';
import type { Session } from '../../core/model/session.ts';
import { matchSessions } from './match.ts';
import { type NamedSession, nameSessions, type SessionList } from './names.ts';

export class AmbiguousSession extends Failure {
  /** One line for each session that fits. */
  readonly candidates: string[];

  constructor(given: string, matches: NamedSession[]) {
    super(`${matches.length} sessions match "${given}"`, 'add a word, or give one of these keys', 'usage');
    const keyWidth = Math.max(...matches.map(({ session }) => session.key.length));
    this.candidates = matches.map((named) => `${named.session.key.padEnd(keyWidth)}  ${describe(named)}`);
  }
}

/** The row in one line. Its title is left out under HIDE_DETAILS, as on the board. */
export function describe({ row, session, isVisible }: NamedSession): string {
  return joined(' ', [`${row.place} — ${row.wants}`, !isVisible && `(${session.hidden})`, row.title]);
}

/** The sessions that can be resumed, in place of the live ones. */
export function endedSessions({ board, config }: SessionList): SessionList {
  return { board: { ...board, sessions: board.ended }, config, all: board.ended };
}

/** Returns undefined if no session fits, and throws if several do. */
export function lookUpSession(list: SessionList, given: string): Session | undefined {
  // A click gives a key, and need not wait for every row's text.
  const byKey = list.all.find(({ key }) => key === given);
  if (byKey) return byKey;
  const matches = matchSessions(nameSessions(list), given);
  if (matches.length > 1) throw new AmbiguousSession(given, matches);
  return matches[0]?.session;
}

export function noSessionMatches(given: string): string {
  return `No live session matches "${given}"`;
}

export function findSession(list: SessionList, given: string): Session {
  const session = lookUpSession(list, given);
  if (session) return session;
  const hasEnded = matchSessions(nameSessions(endedSessions(list)), given).length > 0;
  const remedy = hasEnded
    ? 'one that has ended does, and claudebar resume opens it'
    : 'claudebar status --all lists them';
  throw new Failure(noSessionMatches(given), remedy);
}
