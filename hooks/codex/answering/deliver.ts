// Finds a hook's request in Codex's daemon, and later answers that very request.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import type { Answer, Delivery } from '../../../core/model/answer.ts';
import { replay } from '../../../core/model/timeline.ts';
import { type AnswerRoute, readRoute } from '../../../core/store/answer-routes.ts';
import { eventsOf, readStoredSessions } from '../../../core/store/event-log.ts';
import { parseJson } from '../../../core/system/files.ts';
import { followLines } from '../../../core/system/line-reader.ts';
import { withTilde } from '../../../core/system/paths.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';
import { type DaemonConnection, visitDaemon } from './daemon.ts';
import {
  capabilitiesOf,
  type DaemonRequest,
  daemonRequestSchema,
  fitsHook,
  resultFor,
} from './daemon-requests.ts';
import { detailsSchema, type RouteDetails, socketIn } from './route.ts';

/** A dialog opens once every hook has left. Under automatic review it never does. */
const DIALOG_WITHIN_MS = 10_000;
/** The daemon sends a thread's open requests again within 150 ms of a client's joining it. */
const REPLAYED_WITHIN_MS = 1000;
const PROOF_WITHIN_MS = 3000;
/** The daemon reports a refused call within milliseconds. */
const REFUSED_WITHIN_MS = 300;

export async function complete(
  id: string,
  route: AnswerRoute,
  system: System,
): Promise<AnswerRoute | undefined> {
  const details = detailsSchema().parse(route.details);
  return visitDaemon(socketIn(details.configDir), system, async (daemon) => {
    let hasJoined = false;
    async function look(): Promise<DaemonRequest[] | undefined> {
      const state = await readThreadState(daemon, details);
      if (state === 'gone' || !readRoute(system.paths, id)) return [];
      if (state === 'blocked' && !hasJoined) await joinThread(daemon, details);
      hasJoined ||= state === 'blocked';
      const fitting = openRequestsOn(daemon).filter((request) => fitsHook(request, details));
      return fitting.length > 0 ? fitting : undefined;
    }
    const [request, ...others] = (await pollFor(look, DIALOG_WITHIN_MS, system)) ?? [];
    if (!request || others.length > 0 || hasRivalPatch(id, details, system)) return undefined;
    return {
      ...route,
      capabilities: capabilitiesOf(
        request,
        withTilde(`${details.configDir}/rules/default.rules`, system.paths.userHome),
      ),
      details: { ...details, itemId: request.params.itemId, requestId: request.id },
    };
  });
}

/** The daemon does not say what a patch changes, so with two of them open, neither can be told from the other. */
function hasRivalPatch(id: string, { tool, threadId }: RouteDetails, { paths }: System): boolean {
  if (tool !== 'apply_patch') return false;
  const { requests } = replay(eventsOf(readStoredSessions(paths, 'codex', threadId)));
  return requests.some(({ ask }) => ask.call.startsWith(tool) && ask.requestId !== id);
}

export async function deliver(
  _id: string,
  route: AnswerRoute,
  answer: Answer,
  system: System,
): Promise<Delivery> {
  const details = detailsSchema().parse(route.details);
  let isSent = false;
  const visit = visitDaemon(socketIn(details.configDir), system, async (daemon): Promise<Delivery> => {
    const state = await readThreadState(daemon, details);
    if (state !== 'blocked') return state === 'gone' ? 'unreachable' : 'late';
    await joinThread(daemon, details);
    const findRequest = (): DaemonRequest | undefined =>
      openRequestsOn(daemon).find(
        ({ id, params }) => id === details.requestId && params.itemId === details.itemId,
      );
    const request = await pollFor(findRequest, REPLAYED_WITHIN_MS, system);
    // The thread is blocked, so if the daemon has sent no request at all, it is only slow.
    if (!request)
      return daemon.received.some(({ id, method }) => method && id !== undefined) ? 'late' : 'unreachable';

    const readRollout = followLines(details.rollout ?? '');
    const result = resultFor(answer, request);
    daemon.send({ id: request.id, result });
    isSent = true;
    if (!(await pollFor(() => !findRequest() || undefined, PROOF_WITHIN_MS, system))) return 'unconfirmed';
    // The daemon says that the request is resolved, but not by which client. What follows from it shows that.
    if (answer.verb === 'choose') {
      const output = await pollFor(() => outputOf(details, readRollout()), PROOF_WITHIN_MS, system);
      if (output === undefined) return 'unconfirmed';
      return isDeepStrictEqual(parseJson(output, z.unknown()), result) ? 'taken' : 'late';
    }
    const isDeny = answer.verb === 'deny';
    const limit = isDeny ? PROOF_WITHIN_MS : REFUSED_WITHIN_MS;
    const refusal = await pollFor(() => refusalOn(daemon, details), limit, system);
    return refusal === (isDeny ? 'declined' : undefined) ? 'taken' : 'late';
  });
  return visit.catch(() => (isSent ? 'unconfirmed' : 'unreachable'));
}

/** Joining a thread that is not loaded would load it, so its state is read first. */
async function readThreadState(
  daemon: DaemonConnection,
  { threadId }: RouteDetails,
): Promise<'blocked' | 'loaded' | 'gone'> {
  const status = z.object({ type: z.string(), activeFlags: z.optional(z.array(z.string())) });
  const result = await daemon.call('thread/read', { threadId });
  const { type = 'notLoaded', activeFlags = [] } =
    z.object({ thread: z.object({ status }) }).safeParse(result).data?.thread.status ?? {};
  if (type === 'notLoaded') return 'gone';
  return activeFlags.some((flag) => flag.startsWith('waitingOn')) ? 'blocked' : 'loaded';
}

async function joinThread(daemon: DaemonConnection, { threadId }: RouteDetails): Promise<void> {
  await daemon.call('thread/resume', { threadId, excludeTurns: true });
}

function notificationsOn<T>(daemon: DaemonConnection, method: string, schema: z.ZodMiniType<T>): T[] {
  return daemon.received
    .filter((message) => message.method === method)
    .flatMap(({ params }) => schema.safeParse(params).data ?? []);
}

function openRequestsOn(daemon: DaemonConnection): DaemonRequest[] {
  const resolved = notificationsOn(daemon, 'serverRequest/resolved', z.object({ requestId: z.unknown() }));
  return daemon.received
    .flatMap((message) => daemonRequestSchema().safeParse(message).data ?? [])
    .filter(({ id }) => !resolved.some(({ requestId }) => requestId === id));
}

/** `interrupted` is what Esc in the terminal does. */
function refusalOn(
  daemon: DaemonConnection,
  { itemId, turnId }: RouteDetails,
): 'declined' | 'interrupted' | undefined {
  const outcome = z.object({ id: z.string(), status: z.string() });
  const items = notificationsOn(daemon, 'item/completed', z.object({ item: outcome }));
  if (items.some(({ item }) => item.id === itemId && item.status === 'declined')) return 'declined';
  const turns = notificationsOn(daemon, 'turn/completed', z.object({ turn: outcome }));
  return turns.some(({ turn }) => turn.id === turnId && turn.status === 'interrupted')
    ? 'interrupted'
    : undefined;
}

/** What the model was told of a question. */
function outputOf({ itemId }: RouteDetails, rolloutLines: string[]): string | undefined {
  const schema = z.object({ payload: z.object({ call_id: z.literal(itemId ?? ''), output: z.string() }) });
  return rolloutLines.flatMap((line) => parseJson(line, schema)?.payload.output ?? [])[0];
}
