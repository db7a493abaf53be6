// Completes a route whose agent has to be asked what it takes. The hook starts this in a process of its own.
import { readRoute, removeRoute, saveRoute } from '../../core/store/answer-routes.ts';
import { logFailure } from '../../core/store/failure-log.ts';
import type { System } from '../../core/system/system.ts';
import { ANSWERERS } from '../agents.ts';

export const COMPLETE_ROUTE_COMMAND = 'find-route';

export async function completeRoute(id: string, system: System): Promise<void> {
  const { paths } = system;
  const route = readRoute(paths, id);
  if (!route || route.capabilities) return;
  const completed = await ANSWERERS[route.agent]?.complete?.(id, route, system).catch((error: unknown) => {
    logFailure(paths, COMPLETE_ROUTE_COMMAND, error, system.now());
    return undefined;
  });
  // The request may have been decided meanwhile, and its route deleted.
  if (completed && readRoute(paths, id)) saveRoute(paths, id, completed);
  else removeRoute(paths, id);
}
