// What a session is called where there is room for a word or two.
import type { Board } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { spelled, UNSPELLABLE } from './lettering.ts';

/** A longer name may be cut, so what tells it from another must not come last. */
const SURE_TO_FIT = 12;

function plainName({ alias, project, agent }: Session): string {
  return [alias ?? project, project].map(spelled).find((name) => name !== UNSPELLABLE) ?? spelled(agent);
}

/** Sessions of one project are told apart by branch, or else by a number. Never by title, which may be private. */
export function nameOf(session: Session | undefined, { sessions }: Board): string {
  if (!session) return sessions.length > 0 ? 'ALL SNOOZED' : 'NO SESSIONS';
  const name = plainName(session);
  const twins = sessions.filter(
    ({ origin, alias, project }) =>
      origin === session.origin && (alias ?? project) === (session.alias ?? session.project),
  );
  if (twins.length < 2) return name;
  const branched = ({ branch }: Session): string => `${name} ${spelled(branch?.split('/').at(-1) ?? '')}`;
  const start = (twin: Session): string => branched(twin).slice(0, SURE_TO_FIT);
  if (session.branch && twins.every((twin) => twin === session || start(twin) !== start(session)))
    return branched(session);
  // By key, since the board's order changes with every state.
  const number = twins.filter(({ key }) => key <= session.key).length;
  return name.length + 2 > SURE_TO_FIT ? `${number}. ${name}` : `${name} ${number}`;
}
