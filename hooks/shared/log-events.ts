// For agents whose log tells the whole story of a session: its lines become events, as hook payloads do.
import type { Ask, SessionEvent } from '../../core/model/events.ts';
import { eventsToKeep, isFromTheFuture } from '../../core/model/timeline.ts';

/** Such a log is large, and a subagent's launch can be far from its end. */
export const LOG_TAIL_BYTES = 4 * 1024 * 1024;

/**
 * Adds the event of a log's next line, and drops those that no longer affect the state. The events from before the
 * clock was set back get the new one's time, which keeps them in the order of their lines.
 */
export function withEvent(events: SessionEvent[], event: SessionEvent): SessionEvent[] {
  const earlier = events.map((other) =>
    isFromTheFuture(other, event.at) ? { ...other, at: event.at } : other,
  );
  return eventsToKeep([...earlier, event]);
}

/** The whole request is left out, since a log's summary is cached on disk. */
export function askedInLog(ask: Ask, at: number, actor: string | null): SessionEvent {
  return { type: 'asked', at, actor, ask: { ...ask, request: undefined }, reminder: false };
}
