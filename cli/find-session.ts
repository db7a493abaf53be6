import { Failure } from '../core/errors.ts';
import type { Evidence, Session } from '../core/session.ts';
import type { LoadedBoard } from '../hooks/load-board.ts';

/** By key or, since that is what an agent itself shows, by session id. */
export function findSession(loaded: LoadedBoard, name: string): { session: Session; evidence: Evidence } {
  const session = loaded.all.find(({ key, id }) => key === name || id === name);
  const evidence = session && loaded.evidence.get(session.key);
  if (!evidence) throw new Failure(`No live session has the key ${name}; claudebar status --all lists them.`);
  return { session, evidence };
}
