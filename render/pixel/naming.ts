// A session's short name on the BUSY Bar, where there is room for only a word or two.
import type { Board } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { transliterate, UNSPELLABLE } from './lettering.ts';

/** A name may be cut after this many characters, so what distinguishes it must come within them. */
const SURE_TO_FIT = 12;

function givenName({ name, alias, project }: Session): string {
  return name ?? alias ?? project;
}

function plainName(session: Session): string {
  const { project, agent } = session;
  return (
    [givenName(session), project].map(transliterate).find((name) => name !== UNSPELLABLE) ??
    transliterate(agent)
  );
}

/** Sessions of one project are told apart by branch or by number, never by title, which may be private. */
export function nameOf(session: Session | undefined, { sessions }: Board): string {
  if (!session) return sessions.length > 0 ? 'ALL SNOOZED' : 'NO SESSIONS';
  const name = plainName(session);
  const sameProject = sessions.filter(
    (other) => other.origin === session.origin && givenName(other) === givenName(session),
  );
  if (sameProject.length < 2) return name;
  const withBranch = ({ branch }: Session): string =>
    `${name} ${transliterate(branch?.split('/').at(-1) ?? '')}`;
  const visiblePart = (other: Session): string => withBranch(other).slice(0, SURE_TO_FIT);
  if (
    session.branch &&
    sameProject.every((other) => other === session || visiblePart(other) !== visiblePart(session))
  )
    return withBranch(session);
  // The sessions are numbered in key order, since the board's order changes whenever a state does.
  const number = sameProject.filter(({ key }) => key <= session.key).length;
  return name.length + 2 > SURE_TO_FIT ? `${number}. ${name}` : `${name} ${number}`;
}
