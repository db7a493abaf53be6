// Which answers the board offers for each blocked session.
import { type Answering, answeringFor, TERMINAL_ONLY } from '../core/model/answer.ts';
import { timelineOf } from '../core/model/derive-state.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { ObservedSession } from '../core/model/session.ts';
import { hasDialog } from '../core/model/states.ts';
import { readRoute } from '../core/store/answer-routes.ts';
import { requestFile } from '../core/store/requests.ts';
import { mayBeRunning } from '../core/system/pid-file.ts';
import type { ReadContext } from './context.ts';

/** `evidence` has only this machine's sessions, so a guest's request never gets an answer, whatever its id. */
export function withAnswering(
  sessions: ObservedSession[],
  evidence: Map<string, Evidence>,
  context: ReadContext,
): ObservedSession[] {
  return sessions.map((session) => {
    if (!hasDialog(session.state)) return session;
    const own = evidence.get(session.key);
    return { ...session, answering: (own && readAnswering(session, own, context)) ?? TERMINAL_ONLY };
  });
}

function readAnswering(
  { request, suspended }: ObservedSession,
  evidence: Evidence,
  { system: { paths }, config, cache }: ReadContext,
): Answering | undefined {
  const route = request && !suspended ? readRoute(paths, request.id, cache) : undefined;
  if (!request || !route?.capabilities) return undefined;
  if (route.waiting && !mayBeRunning(requestFile(paths, request.id, 'waiter'))) return undefined;
  return answeringFor(request, route.capabilities, {
    areDetailsHidden: config.HIDE_DETAILS,
    hasQueue: timelineOf(evidence).requests.length > 1,
  });
}
