// The reasons for which an answer is not sent at all.
import type { LoadedBoard } from '../../board/read.ts';
import type { Config } from '../../core/config/settings.ts';
import {
  type Answer,
  areValidChoices,
  hasTooLongText,
  isAnswerable,
  TERMINAL_ONLY,
} from '../../core/model/answer.ts';
import { timelineOf } from '../../core/model/derive-state.ts';
import { LOCAL } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import { isRequestOf, isWellFormedId } from '../../core/store/requests.ts';
import type { Outcome } from './outcome.ts';

/** The session that shows this request now. A guest chooses its own ids, so this machine's come first. */
export function findAsker(id: string, { all }: LoadedBoard): Session | undefined {
  const askers = all.filter(({ request }) => request?.id === id);
  return askers.find(({ origin }) => origin === LOCAL) ?? askers[0];
}

/** The live session that has asked this request, whether or not it is still open. */
export function findOwner(id: string, { all, evidence }: LoadedBoard): Session | undefined {
  return isWellFormedId(id) ? all.find(({ key }) => evidence.has(key) && isRequestOf(key, id)) : undefined;
}

export function whyNotShown(id: string, loaded: LoadedBoard): Outcome {
  if (!isWellFormedId(id)) return 'noSuchId';
  const session = findOwner(id, loaded);
  const own = session && loaded.evidence.get(session.key);
  if (!own) return 'gone';
  const isQueued = session.request && timelineOf(own).requests.some(({ ask }) => ask.requestId === id);
  return isQueued ? 'queued' : 'late';
}

export function refusalOf(
  answer: Answer,
  { request, answering = TERMINAL_ONLY }: Session,
  config: Config,
): Outcome | undefined {
  if (!answering.verbs.includes(answer.verb)) {
    if (answer.verb !== 'deny' && (request?.truncated || config.HIDE_DETAILS)) return 'notWhole';
    return isAnswerable(answering) ? 'notOffered' : 'terminalOnly';
  }
  if (hasTooLongText(answer)) return 'tooLong';
  const isValid =
    answer.verb !== 'choose' ||
    areValidChoices(answer.choices, request?.questions ?? [], answering.takesText);
  return isValid ? undefined : 'invalidChoices';
}
