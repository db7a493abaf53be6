// Answers one request of Codex's daemon. The daemon says that it is resolved, but not by which client, so what
// follows from it has to show whether the answer counted.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import type { Answer, Delivery } from '../../../core/model/answer.ts';
import type { AnswerRoute } from '../../../core/store/answer-routes.ts';
import { parseJson } from '../../../core/system/files.ts';
import { followLines } from '../../../core/system/line-reader.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';
import { socketIn } from '../client.ts';
import { type DaemonVisit, visitDaemon } from './daemon.ts';
import { type DaemonRequest, resultFor } from './daemon-requests.ts';
import { detailsSchema, type RouteDetails, rulesFileIn } from './route.ts';
import { hasSentRequests, joinThread, openRequestsOn, readThreadState, refusalOn } from './thread.ts';

/** The daemon sends a thread's open requests again within 150 ms of a client's joining it. */
const REPLAYED_WITHIN_MS = 1000;
const PROOF_WITHIN_MS = 3000;
/** The daemon reports a refused call, and saves a rule, within milliseconds. */
const EFFECT_WITHIN_MS = 300;

export async function deliver(
  _id: string,
  route: AnswerRoute,
  answer: Answer,
  system: System,
): Promise<Delivery> {
  const details = detailsSchema().parse(route.details);
  const visit = visitDaemon(socketIn(details.configDir), async (daemon): Promise<Delivery> => {
    const state = await readThreadState(daemon, details);
    if (state !== 'blocked') return state === 'gone' ? 'unreachable' : 'late';
    await joinThread(daemon, details);
    const request = await pollFor(() => findRequest(daemon, details), REPLAYED_WITHIN_MS, system);
    // The thread is blocked, so if the daemon has sent no request at all, it is only slow.
    if (!request) return hasSentRequests(daemon) ? 'late' : 'unreachable';
    return sendAndConfirm(daemon, request, answer, details, system).catch(() => 'unconfirmed');
  });
  return visit.catch(() => 'unreachable');
}

function findRequest(daemon: DaemonVisit, { requestId, itemId }: RouteDetails): DaemonRequest | undefined {
  return openRequestsOn(daemon).find(({ id, params }) => id === requestId && params.itemId === itemId);
}

async function sendAndConfirm(
  daemon: DaemonVisit,
  request: DaemonRequest,
  answer: Answer,
  details: RouteDetails,
  system: System,
): Promise<Delivery> {
  const readRollout = followLines(details.rollout ?? '');
  const readRules = followLines(rulesFileIn(details.configDir));
  const result = resultFor(answer, request);
  daemon.send({ id: request.id, result });
  const isResolved = await pollFor(() => !findRequest(daemon, details), PROOF_WITHIN_MS, system);
  if (!isResolved) return 'unconfirmed';

  if (answer.verb === 'choose') {
    const output = await pollFor(() => outputOf(details, readRollout()), PROOF_WITHIN_MS, system);
    if (output === undefined) return 'unconfirmed';
    return isDeepStrictEqual(parseJson(output, z.unknown()), result) ? 'taken' : 'late';
  }
  const isDeny = answer.verb === 'deny';
  await pollFor(() => refusalOn(daemon, details), isDeny ? PROOF_WITHIN_MS : EFFECT_WITHIN_MS, system);
  // Silence proves something only if the daemon still replies. This throws if it does not.
  await readThreadState(daemon, details);
  const refusal = refusalOn(daemon, details);
  if (isDeny) return refusal === 'declined' ? 'taken' : 'late';
  if (refusal) return 'late';
  const hasSavedRule = answer.verb === 'always' && details.tool === 'Bash' && readRules().length > 0;
  return hasSavedRule ? 'taken' : 'running';
}

/** What the model was told of a question. */
function outputOf({ itemId }: RouteDetails, rolloutLines: string[]): string | undefined {
  const schema = z.object({ payload: z.object({ call_id: z.literal(itemId ?? ''), output: z.string() }) });
  return rolloutLines.flatMap((line) => parseJson(line, schema)?.payload.output ?? [])[0];
}
