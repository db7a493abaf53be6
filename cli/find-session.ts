import type { LoadedBoard } from '../board/read.ts';
import { Failure } from '../core/base/errors.ts';
import { LOCAL } from '../core/model/origin.ts';
import type { Session } from '../core/model/session.ts';

/**
 * Finds a session by its key, or else by its session id, which is what the agent itself shows. A guest can
 * send any id, so a local session with that id wins.
 */
export function findSession({ all }: LoadedBoard, name: string): Session {
  const withId = all.filter(({ id }) => id === name);
  const session =
    all.find(({ key }) => key === name) ?? withId.find(({ origin }) => origin === LOCAL) ?? withId[0];
  if (!session) throw new Failure(`No live session has the key ${name}`, 'claudebar status --all lists them');
  return session;
}
