import type { EventOf, SessionEvent } from './events.ts';

export type Request = EventOf<'asked'>;

/** Where a session's events leave it. */
export interface Timeline {
  /** The event that began the running turn, or that ended the last one. */
  turn: SessionEvent | null;
  running: boolean;
  /** Unanswered, oldest first. */
  requests: Request[];
  agents: string[];
  shells: number;
}

const BLANK: Timeline = { turn: null, running: false, requests: [], agents: [], shells: 0 };
const MOST_KEPT_REQUESTS = 64;

export function replay(events: readonly SessionEvent[]): Timeline {
  return events.toSorted((a, b) => a.at - b.at).reduce(apply, BLANK);
}

function apply(timeline: Timeline, event: SessionEvent): Timeline {
  // A slow hook can land after the end; only a new start or prompt brings a session back.
  if (timeline.turn?.type === 'ended' && event.type !== 'started' && event.type !== 'prompted')
    return timeline;
  switch (event.type) {
    case 'started':
    case 'ended':
      return { ...BLANK, turn: event };
    case 'prompted':
      return run(closeForegroundRequests(timeline), event);
    case 'woke':
      return run({ ...timeline, agents: timeline.agents.filter((agent) => agent !== event.returned) }, event);
    case 'asked': {
      if (event.reminder && timeline.requests.length > 0) return timeline;
      const asking = { ...timeline, requests: [...timeline.requests, event] };
      return event.actor === null ? run(asking, event) : asking;
    }
    case 'answered':
      return close(timeline, ({ actor, ask }) => actor === event.actor && ask.call === event.call);
    case 'settled':
      return close(timeline, ({ actor, ask }) => actor === event.actor && !event.open.includes(ask.call));
    case 'delegated':
      return { ...timeline, agents: [...timeline.agents, event.agent] };
    case 'finished':
      return rest({ ...timeline, ...event.background }, event);
    case 'interrupted':
    case 'failed':
      return rest(timeline, event);
  }
}

function run(timeline: Timeline, event: SessionEvent): Timeline {
  return timeline.running ? timeline : { ...timeline, running: true, turn: event };
}

function rest(timeline: Timeline, event: SessionEvent): Timeline {
  return { ...closeForegroundRequests(timeline), running: false, turn: event };
}

function close(timeline: Timeline, isAnswered: (request: Request) => boolean): Timeline {
  return { ...timeline, requests: timeline.requests.filter((request) => !isAnswered(request)) };
}

/** A background agent's request outlives the turn that launched it. */
function closeForegroundRequests(timeline: Timeline): Timeline {
  return close(timeline, ({ actor }) => actor === null || !timeline.agents.includes(actor));
}

/** The events that can still affect the state: the open requests, and the newest of every other type. */
export function essential(events: readonly SessionEvent[]): SessionEvent[] {
  const ordered = events.toSorted((a, b) => a.at - b.at);
  const { turn, requests } = replay(ordered);
  if (turn?.type === 'ended') return [turn];
  const newest = new Map(ordered.filter(({ type }) => type !== 'asked').map((event) => [event.type, event]));
  const kept = new Set([...newest.values(), ...requests.slice(-MOST_KEPT_REQUESTS)]);
  return ordered.filter((event) => kept.has(event));
}

/** After the clock is set back, an event from before would outrank everything that happens next. */
export function isFromTheFuture({ at }: { at: number }, now: number): boolean {
  return at > now + 60_000;
}
