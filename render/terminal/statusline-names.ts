// What a status line calls the other sessions.
import { oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Session } from '../../core/model/session.ts';
import { fitNames } from '../names.ts';

const NAME_COLUMNS = 28;

/** The daemon draws every session's status line from one list of sessions, whose names it works out only once. */
const knownNames = new WeakMap<Session[], { hidesTitles: boolean; names: Map<string, string> }>();

/** Each session's name, title or project, by its key. A tag is added if another session has the same. */
export function statusLineNames(sessions: Session[], config: Config): Map<string, string> {
  const hidesTitles = config.HIDE_DETAILS;
  const known = knownNames.get(sessions);
  if (known?.hidesTitles === hidesTitles) return known.names;

  const textOf = ({ name, title, alias, project }: Session): string =>
    oneLine(name ?? ((!hidesTitles && title) || (alias ?? project)));
  const names = fitNames(
    sessions.map((session) => ({ session, name: textOf(session), columns: NAME_COLUMNS })),
  );
  knownNames.set(sessions, { hidesTitles, names });
  return names;
}
