// Deletes what is stored of the requests that are no longer open.
import { decidedRequests, standInFor } from '../core/model/decided-requests.ts';
import { sessionKey } from '../core/model/session.ts';
import type { OpenRequest } from '../core/model/timeline.ts';
import { eventsOf, type StoredSession, substituteEvent } from '../core/store/event-log.ts';
import { removeRequests, sweepRequests } from '../core/store/requests.ts';
import { removeSavedCaches } from '../core/system/cache.ts';
import type { Paths } from '../core/system/paths.ts';
import type { LoadedBoard } from './read.ts';

function hasRequests({ entries }: StoredSession): boolean {
  return entries.some(({ event }) => event.type === 'asked');
}

export function forgetDecidedRequests({ evidence, upkeep, board, pids }: LoadedBoard, paths: Paths): void {
  const { sessions } = upkeep.eventLog;
  for (const stored of sessions.filter(hasRequests)) {
    const events = eventsOf([stored]);
    const own = evidence.get(sessionKey(stored.agent, stored.id));
    if (own?.info.pid === stored.info.pid) forget(decidedRequests(events, own, board.now), stored, paths);
    else if (!own || !pids.includes(stored.info.pid)) removeRequests(paths, events);
  }
  sweepRequests(paths, () => eventsOf(sessions), board.now);
}

/** Closes one request that is known to be decided, before the agent's own signs say so. */
export function forgetRequest(id: string, { upkeep }: LoadedBoard, paths: Paths): void {
  for (const stored of upkeep.eventLog.sessions) {
    const requests = eventsOf([stored]).filter((event) => event.type === 'asked');
    forget(
      requests.filter(({ ask }) => ask.requestId === id),
      stored,
      paths,
    );
  }
}

function forget(decided: OpenRequest[], stored: StoredSession, paths: Paths): void {
  removeRequests(paths, decided);
  // A request's event holds its one line. The newest goes first, so that no reader finds a reminder alone.
  for (const request of decided.toReversed())
    substituteEvent(paths, stored, request, standInFor(request, eventsOf([stored])));
  // A saved cache holds that line too, and while the daemon runs no command may replace it for days.
  if (decided.length > 0) removeSavedCaches(paths);
}
