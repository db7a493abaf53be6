// For agents whose log tells the whole story of a session: its lines become events, as hook payloads do.
import type { Ask, SessionEvent } from '../../core/model/events.ts';
import { eventsToKeep, isFromTheFuture } from '../../core/model/timeline.ts';

/**
 * Adds the event of a log's next line, and drops those that no longer affect the state. An event that is dated after
 * a new turn is from before the clock was set back.
 */
export function withEvent(events: SessionEvent[], event: SessionEvent): SessionEvent[] {
  const earlier =
    event.type === 'prompted' ? events.filter((other) => !isFromTheFuture(other, event.at)) : events;
  return eventsToKeep([...earlier, event]);
}

/** The whole request is left out, since a log's summary is cached on disk. */
export function askedInLog(ask: Ask, at: number, actor: string | null): SessionEvent {
  return { type: 'asked', at, actor, ask: { ...ask, request: undefined }, reminder: false };
}
