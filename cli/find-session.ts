import type { LoadedBoard } from '../board/read.ts';
import { Failure } from '../core/base/errors.ts';
import { LOCAL } from '../core/model/origin.ts';
import type { Session } from '../core/model/session.ts';

/** By key or, since that is what an agent itself shows, by session id. A sandbox can claim any id, so it comes last. */
export function findSession({ all }: LoadedBoard, name: string): Session {
  const withId = all.filter(({ id }) => id === name);
  const session =
    all.find(({ key }) => key === name) ?? withId.find(({ origin }) => origin === LOCAL) ?? withId[0];
  if (!session) throw new Failure(`No live session has the key ${name}`, 'claudebar status --all lists them');
  return session;
}
