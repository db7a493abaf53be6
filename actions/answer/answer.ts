// Gives the user's answer to one request, and says what became of it. Every surface answers through this file.
import { forgetRequest } from '../../board/forget-requests.ts';
import type { LoadedBoard } from '../../board/read.ts';
import { announceChange } from '../../core/daemon/changes.ts';
import { translator } from '../../core/language/languages.ts';
import type { Answer, AnswerSurface, Delivery } from '../../core/model/answer.ts';
import type { Session } from '../../core/model/session.ts';
import { logAnswer, readOutcomes } from '../../core/store/answer-log.ts';
import { readRoute } from '../../core/store/answer-routes.ts';
import { bestEffort } from '../../core/system/files.ts';
import { withLock } from '../../core/system/lock.ts';
import type { System } from '../../core/system/system.ts';
import { ANSWERERS } from '../../hooks/agents.ts';
import { isUnderAgent } from './agent-guard.ts';
import { hasCounted, messageFor, type Outcome, saidIn } from './outcome.ts';
import { findAsker, findOwner, refusalOf, whyNotShown } from './refusals.ts';

export interface AnswerCall {
  id: string;
  answer: Answer;
  surface: AnswerSurface;
}

export interface AnswerResult {
  ok: boolean;
  /** What to tell the user, in the board's language. */
  message: string;
}

/** `read` reads the board afresh. It is called under a lock, so that of two answers at once, one finds the other's. */
export function answerRequest(
  call: AnswerCall,
  read: () => Promise<LoadedBoard>,
  system: System,
): Promise<AnswerResult> {
  const { id, answer, surface } = call;
  const { paths } = system;
  return withLock('answer', system, async () => {
    const loaded = await read();
    const session = findAsker(id, loaded);
    const say = translator(loaded.board.language);
    if (!loaded.manifest.answers) return { ok: false, message: messageFor('off', answer, session, say) };
    const owner = session ?? findOwner(id, loaded);
    const logOutcome = logAnswer(paths, {
      time: new Date(system.now()).toISOString(),
      surface,
      request: id,
      agent: owner?.agent ?? null,
      folder: owner?.cwd ?? null,
      asked: session?.detail ?? null,
      answer: answer.verb,
      said: saidIn(answer, session),
    });

    const attempted = await attempt(call, session, loaded, system);
    const outcome = attempted === 'unreachable' ? whyUnreachable(id, await read()) : attempted;
    bestEffort(() => logOutcome(outcome));
    if (session && (hasCounted(outcome) || outcome === 'late'))
      bestEffort(() => forgetRequest(id, loaded, paths));
    announceChange(paths);
    return { ok: hasCounted(outcome), message: messageFor(outcome, answer, session, say) };
  });
}

async function attempt(
  { id, answer, surface }: AnswerCall,
  session: Session | undefined,
  loaded: LoadedBoard,
  system: System,
): Promise<Outcome> {
  // The page's guard is its secret. Who started `serve` says nothing about who is at the page.
  if (surface !== 'page' && isUnderAgent(loaded, system, surface)) return 'underAgent';
  if (readOutcomes(system.paths, id).some(hasCounted)) return 'answeredBefore';
  if (!session) return whyNotShown(id, loaded);
  return refusalOf(answer, session, loaded.config) ?? deliver(id, answer, system);
}

async function deliver(id: string, answer: Answer, system: System): Promise<Delivery> {
  const route = readRoute(system.paths, id);
  // The board had the route a moment ago, so the request has just been decided.
  if (!route) return 'late';
  return (await ANSWERERS[route.agent]?.deliver(id, route, answer, system)) ?? 'unreachable';
}

/** An answer also finds nothing to take it if its request was decided while it was on its way. */
function whyUnreachable(id: string, loaded: LoadedBoard): Outcome {
  return findAsker(id, loaded) ? 'unreachable' : whyNotShown(id, loaded);
}
