// Finds the request of Codex's daemon that a hook has reported, and adds its ids to the route.
import { replay } from '../../../core/model/timeline.ts';
import { type AnswerRoute, readRoute } from '../../../core/store/answer-routes.ts';
import { eventsOf, readStoredSessions } from '../../../core/store/event-log.ts';
import { withTilde } from '../../../core/system/paths.ts';
import { pollFor } from '../../../core/system/poll.ts';
import type { System } from '../../../core/system/system.ts';
import { socketIn } from '../client.ts';
import { visitDaemon } from './daemon.ts';
import { capabilitiesOf, type DaemonRequest, fitsHook } from './daemon-requests.ts';
import { detailsSchema, type RouteDetails, rulesFileIn } from './route.ts';
import { joinThread, openRequestsOn, readThreadState } from './thread.ts';

/** A dialog opens once every hook has left. Under automatic review it never does. */
const DIALOG_WITHIN_MS = 10_000;
const ASK_EVERY_MS = 100;

export async function complete(
  id: string,
  route: AnswerRoute,
  system: System,
): Promise<AnswerRoute | undefined> {
  const details = detailsSchema().parse(route.details);
  const [request, ...others] = await findFittingRequests(id, details, system);
  if (!request || others.length > 0 || hasRival(id, details, system)) return undefined;
  return {
    ...route,
    capabilities: capabilitiesOf(request, withTilde(rulesFileIn(details.configDir), system.paths.userHome)),
    details: { ...details, itemId: request.params.itemId, requestId: request.id },
  };
}

function findFittingRequests(id: string, details: RouteDetails, system: System): Promise<DaemonRequest[]> {
  return visitDaemon(socketIn(details.configDir), async (daemon) => {
    let hasJoined = false;
    async function look(): Promise<DaemonRequest[] | undefined> {
      const state = await readThreadState(daemon, details);
      if (state === 'gone' || !readRoute(system.paths, id)) return [];
      if (state === 'blocked' && !hasJoined) await joinThread(daemon, details);
      hasJoined ||= state === 'blocked';
      const fitting = openRequestsOn(daemon).filter((request) => fitsHook(request, details));
      return fitting.length > 0 ? fitting : undefined;
    }
    return (await pollFor(look, DIALOG_WITHIN_MS, system, ASK_EVERY_MS)) ?? [];
  });
}

/**
 * Whether the daemon's request may be another hook's: that of the same command asked later, or of any other patch,
 * since the daemon does not say what a patch changes.
 */
function hasRival(id: string, { tool, threadId }: RouteDetails, { paths }: System): boolean {
  const { requests } = replay(eventsOf(readStoredSessions(paths, 'codex', threadId)));
  const own = requests.find(({ ask }) => ask.requestId === id);
  if (!own) return true;
  return requests.some(
    (other) =>
      other !== own &&
      (tool === 'apply_patch'
        ? other.ask.call.startsWith(tool)
        : other.ask.call === own.ask.call && other.at > own.at),
  );
}
