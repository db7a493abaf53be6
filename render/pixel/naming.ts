// What a session is called where there is room for a word or two.
import type { Board, Session } from '../../core/session.ts';
import { spelled, UNSPELLABLE } from './lettering.ts';

/** Of a shared name, so that what tells two sessions apart is not what gets cut. */
const LONGEST_STEM = 7;

function plainName({ alias, project, agent }: Session): string {
  return [alias ?? project, project].map(spelled).find((name) => name !== UNSPELLABLE) ?? spelled(agent);
}

/** Sessions of one project are told apart by branch, else by title, else by a number. */
export function nameOf(session: Session | undefined, { sessions }: Board): string {
  if (!session) return sessions.length > 0 ? 'ALL SNOOZED' : 'NO SESSIONS';
  const name = plainName(session);
  const twins = sessions.filter(
    ({ origin, alias, project }) =>
      origin === session.origin && (alias ?? project) === (session.alias ?? session.project),
  );
  if (twins.length < 2) return name;
  const marks = [
    ({ branch }: Session) => spelled(branch?.split('/').at(-1) ?? ''),
    ({ title }: Session) => spelled(title ?? ''),
  ];
  const markOf = marks.find(
    (mark) =>
      mark(session) !== UNSPELLABLE &&
      twins.every((twin) => twin === session || mark(twin) !== mark(session)),
  );
  // By key, since the board's order changes with every state.
  const number = twins.filter(({ key }) => key <= session.key).length;
  return `${name.slice(0, LONGEST_STEM).replace(/[ ._/-]+$/, '')} ${markOf?.(session) ?? number}`;
}
