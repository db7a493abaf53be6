// Which of a session's requests are decided, so that their text can be deleted.
import { timelineOf } from './derive-state.ts';
import type { SessionEvent } from './events.ts';
import { type Evidence, isBlocking } from './evidence.ts';
import { isFromTheFuture, type OpenRequest, replay } from './timeline.ts';

/** For this long an open request can seem to be decided, in the two ways that are named below. */
export const SETTLING_MS = 2000;

/** The requests that are open, and the new ones that only seem answered because the transcript lags their hook. */
function unansweredRequests(evidence: Evidence, now: number): OpenRequest[] {
  const transcriptEvents = evidence.transcriptEvents.filter(({ type }) => type !== 'settled');
  const unsettled = timelineOf({ ...evidence, transcriptEvents }).requests;
  const recent = unsettled.filter(({ at }) => now - at < SETTLING_MS);
  return [...new Set([...timelineOf(evidence).requests, ...recent])];
}

/** No hook reports an approval, but the agent's status moves on. That status says nothing about a subagent. */
function withoutApproved(requests: OpenRequest[], { status }: Evidence, now: number): OpenRequest[] {
  if (!status || isBlocking(status) || status.phase === 'picker') return requests;
  const mayBeBetweenDialogs = requests.length > 1 && now - status.at < SETTLING_MS;
  return mayBeBetweenDialogs
    ? requests
    : requests.filter(({ at, actor }) => actor !== null || at >= status.at);
}

/** The stored requests that are no longer open. */
export function decidedRequests(stored: SessionEvent[], evidence: Evidence, now: number): OpenRequest[] {
  const requests = stored.filter((event) => event.type === 'asked');
  // A request that an earlier release stored has no id, and is left as it is.
  if (!requests.some(({ ask }) => ask.requestId)) return [];
  // After the clock was set back, what was written before would seem to answer a new request.
  const facts = [...evidence.transcriptEvents, ...(evidence.status ? [evidence.status] : [])];
  if (facts.some((fact) => isFromTheFuture(fact, now))) return [];
  const open = withoutApproved(unansweredRequests(evidence, now), evidence, now);
  return requests.filter(({ at }) => !open.some((request) => request.at === at));
}

/** An event that has a decided request's effect on the turn, and none of its text. */
export function standInFor(request: OpenRequest, stored: SessionEvent[]): SessionEvent {
  const { at } = request;
  const beganTurn = replay(stored.filter((event) => event.at <= at)).turn === request;
  return beganTurn ? { type: 'woke', at, returned: null } : { type: 'noted', at, wasRequest: true };
}
