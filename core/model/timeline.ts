import type { EventOf, SessionEvent } from './events.ts';

export type OpenRequest = EventOf<'asked'>;

/** Where a session's events leave it. */
export interface Timeline {
  /** The event that began the running turn, or that ended the last one. */
  turn: SessionEvent | null;
  running: boolean;
  /** Unanswered, oldest first. */
  requests: OpenRequest[];
  subagents: string[];
  shells: number;
}

const BLANK: Timeline = { turn: null, running: false, requests: [], subagents: [], shells: 0 };
const MOST_KEPT = 64;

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
      return run(closeForegroundRequests(timeline, false), event);
    case 'woke':
      return run(
        { ...timeline, subagents: timeline.subagents.filter((agent) => agent !== event.returned) },
        event,
      );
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
      return { ...timeline, subagents: [...timeline.subagents, event.agent] };
    case 'returned':
      return withSubagentBack(timeline, event);
    case 'noted':
      return timeline;
    case 'finished': {
      const { agents: subagents = timeline.subagents, shells = timeline.shells } = event.background ?? {};
      return rest({ ...timeline, subagents, shells }, event);
    }
    case 'interrupted':
    case 'failed':
      return rest(timeline, event);
  }
}

function run(timeline: Timeline, event: SessionEvent): Timeline {
  return timeline.running ? timeline : { ...timeline, running: true, turn: event };
}

function rest(timeline: Timeline, event: SessionEvent): Timeline {
  return { ...closeForegroundRequests(timeline, event.type === 'finished'), running: false, turn: event };
}

function withSubagentBack(timeline: Timeline, { agent, at }: EventOf<'returned'>): Timeline {
  const { turn, subagents } = timeline;
  return {
    ...close(timeline, ({ actor }) => actor === agent),
    subagents: subagents.filter((other) => other !== agent),
    // The work is done only now.
    turn: turn?.type === 'finished' ? { ...turn, at } : turn,
  };
}

function close(timeline: Timeline, isAnswered: (request: OpenRequest) => boolean): Timeline {
  return { ...timeline, requests: timeline.requests.filter((request) => !isAnswered(request)) };
}

/** A background agent's request outlives the turn that launched it. */
function closeForegroundRequests(timeline: Timeline, keepsLasting: boolean): Timeline {
  return close(timeline, ({ actor, lasting }) =>
    actor === null ? !(lasting && keepsLasting) : !timeline.subagents.includes(actor),
  );
}

/** The events that can still affect the state: what is still open, and the newest of every other type. */
export function eventsToKeep(events: readonly SessionEvent[]): SessionEvent[] {
  const ordered = events.toSorted((a, b) => a.at - b.at);
  const { turn, requests, subagents } = replay(ordered);
  if (turn?.type === 'ended') return [turn];
  const plain = ordered.filter(({ type }) => type !== 'asked' && type !== 'delegated');
  const kept = new Set([
    ...new Map(plain.map((event) => [event.type, event])).values(),
    ...requests.slice(-MOST_KEPT),
    ...ordered
      .filter((event) => event.type === 'delegated' && subagents.includes(event.agent))
      .slice(-MOST_KEPT),
    // An answered request is not kept, or it would open again.
    ...(turn && turn.type !== 'asked' ? [turn] : []),
  ]);
  return ordered.filter((event) => kept.has(event));
}

/** After the clock is set back, an event from before would outrank everything that happens next. */
export function isFromTheFuture({ at }: { at: number }, now: number): boolean {
  return at > now + 60_000;
}
