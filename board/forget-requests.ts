// Deletes what is stored of the requests that have been decided.
import { standInsForDecided } from '../core/model/decided-requests.ts';
import { timelineOf, undecidedRequests } from '../core/model/derive-state.ts';
import { sessionKey } from '../core/model/session.ts';
import { isBlocked } from '../core/model/states.ts';
import { eventsOf, substituteEvents } from '../core/store/event-log.ts';
import { removeDecidedRequests, sweepRequests } from '../core/store/requests.ts';
import type { Paths } from '../core/system/paths.ts';
import type { LoadedBoard } from './read.ts';

export function forgetDecidedRequests(loaded: LoadedBoard, paths: Paths): void {
  const { evidence, upkeep, board } = loaded;
  const { sessions } = upkeep.eventLog;
  removeDecidedRequests(paths, () => ({
    all: eventsOf(sessions),
    open: [...evidence.values()].flatMap((one) => undecidedRequests(one, board.now)),
  }));
  sweepRequests(paths, () => eventsOf(sessions), board.now);
  forgetLines(loaded, paths);
}

/**
 * A request's event holds its one line, and decides the state too. So it goes later than the whole text, which the
 * transcript can supply again: only when another event has closed it, and no dialog is open.
 */
function forgetLines({ all, evidence, upkeep, board }: LoadedBoard, paths: Paths): void {
  for (const stored of upkeep.eventLog.sessions) {
    if (!stored.entries.some(({ event }) => event.type === 'asked')) continue;
    const key = sessionKey(stored.agent, stored.id);
    const own = evidence.get(key);
    const state = all.find((session) => session.key === key)?.state;
    if (own?.info.pid !== stored.info.pid || !state || isBlocked(state)) continue;
    substituteEvents(paths, stored, standInsForDecided(eventsOf([stored]), timelineOf(own), board.now));
  }
}
