// Reduces a session's events to what is still going on: its turn, open requests, subagents and shells.
import { hashedKey } from '../base/hashed-key.ts';
import type { EventOf, SessionEvent } from './events.ts';

export type OpenRequest = EventOf<'asked'>;

/** The result of replaying a session's events. */
export interface Timeline {
  /** The event that began the running turn, or that ended the last one. */
  turn: SessionEvent | null;
  running: boolean;
  /** The unanswered requests, oldest first. */
  requests: OpenRequest[];
  subagents: string[];
  shells: number;
}

const EMPTY_TIMELINE: Timeline = { turn: null, running: false, requests: [], subagents: [], shells: 0 };
const MOST_KEPT = 64;
const CLOCK_TOLERANCE_MS = 2000;

export function replay(events: readonly SessionEvent[]): Timeline {
  return events.toSorted((a, b) => a.at - b.at).reduce(applyEvent, EMPTY_TIMELINE);
}

function applyEvent(timeline: Timeline, event: SessionEvent): Timeline {
  // A slow hook's event can arrive after `ended`. Only a new start or prompt brings the session back.
  if (timeline.turn?.type === 'ended' && event.type !== 'started' && event.type !== 'prompted')
    return timeline;
  switch (event.type) {
    case 'started':
    case 'ended':
      return { ...EMPTY_TIMELINE, turn: event };
    case 'prompted':
      return beginTurn(closeForegroundRequests(timeline, false), event);
    case 'woke':
      return beginTurn(
        { ...timeline, subagents: timeline.subagents.filter((agent) => agent !== event.returned) },
        event,
      );
    case 'asked': {
      if (event.reminder && !isReminderNeeded(timeline)) return timeline;
      const asking = { ...timeline, requests: [...timeline.requests, event] };
      return event.actor === null ? beginTurn(asking, event) : asking;
    }
    case 'answered':
      return closeRequests(
        timeline,
        ({ actor, ask }) => actor === event.actor && [ask.call, hashedCall(ask.call)].includes(event.call),
      );
    case 'settled':
      return closeRequests(
        timeline,
        ({ actor, ask }) => actor === event.actor && !event.open.includes(ask.call),
      );
    case 'delegated':
      return { ...timeline, subagents: [...timeline.subagents, event.agent] };
    case 'returned':
      return withSubagentBack(timeline, event);
    case 'noted':
      return timeline;
    case 'finished': {
      const subagents = event.background?.agents ?? timeline.subagents;
      const shells = event.background?.shells ?? timeline.shells;
      // Two sources report the end of one turn, and only one may have its last words.
      const earlierWords = timeline.turn?.type === 'finished' ? timeline.turn.lastWords : undefined;
      const ending = event.lastWords || !earlierWords ? event : { ...event, lastWords: earlierWords };
      return endTurn({ ...timeline, subagents, shells }, ending);
    }
    case 'interrupted':
      return event.ifRunning && !timeline.running ? timeline : endTurn(timeline, event);
    case 'failed':
      return endTurn(timeline, event);
  }
}

/** A call's key can be the command itself, which must not outlast its request, so an answer is stored with this. */
export function hashedCall(call: string): string {
  return hashedKey('call', call);
}

/** A reminder adds nothing to an open request, and can arrive after its dialog and its turn have ended. */
function isReminderNeeded({ turn, running, requests }: Timeline): boolean {
  return requests.length === 0 && (running || turn === null);
}

function beginTurn(timeline: Timeline, event: SessionEvent): Timeline {
  return timeline.running ? timeline : { ...timeline, running: true, turn: event };
}

function endTurn(timeline: Timeline, event: SessionEvent): Timeline {
  return { ...closeForegroundRequests(timeline, event.type === 'finished'), running: false, turn: event };
}

function withSubagentBack(timeline: Timeline, { agent, at }: EventOf<'returned'>): Timeline {
  const { turn, subagents } = timeline;
  return {
    ...closeRequests(timeline, ({ actor }) => actor === agent),
    subagents: subagents.filter((other) => other !== agent),
    // A finished turn is dated from the subagent's return, since that is when its work was complete.
    turn: turn?.type === 'finished' ? { ...turn, at } : turn,
  };
}

function closeRequests(timeline: Timeline, isAnswered: (request: OpenRequest) => boolean): Timeline {
  return { ...timeline, requests: timeline.requests.filter((request) => !isAnswered(request)) };
}

/**
 * Closes the requests that end with a turn. A background subagent's request outlives the turn that launched
 * the subagent, and with `keepsLasting` so does the main thread's `lasting` question.
 */
function closeForegroundRequests(timeline: Timeline, keepsLasting: boolean): Timeline {
  return closeRequests(timeline, ({ actor, lasting, untilAnswered }) => {
    if (untilAnswered) return false;
    return actor === null ? !(lasting && keepsLasting) : !timeline.subagents.includes(actor);
  });
}

/**
 * The events that can still affect the state: open requests, running subagents, and the newest event of every
 * other type.
 */
export function eventsToKeep(events: readonly SessionEvent[]): SessionEvent[] {
  const ordered = events.toSorted((a, b) => a.at - b.at);
  const effective = ordered.filter(hasEffect);
  const { turn, requests, subagents } = replay(ordered);
  if (turn?.type === 'ended') {
    // The board may not have been read since these events, and lists an ended session with its last turn.
    const lastTurn = [ordered.findLast(({ type }) => type === 'prompted'), effective.findLast(endsTurn)];
    return ordered.filter((event) => event === turn || lastTurn.includes(event));
  }
  const others = effective.filter(({ type }) => type !== 'asked' && type !== 'delegated');
  const newestByType = new Map(others.map((event) => [event.type, event]));
  const kept = new Set([
    ...newestByType.values(),
    // This one may have ended a turn that only the agent's own files know of.
    ordered.findLast(({ type }) => type === 'interrupted'),
    ...requests.slice(-MOST_KEPT),
    ...ordered
      .filter((event) => event.type === 'delegated' && subagents.includes(event.agent))
      .slice(-MOST_KEPT),
    // The turn's event is kept unless it is a request, since an answered request would open again.
    ...(turn && turn.type !== 'asked' ? [turn] : []),
  ]);
  return ordered.filter((event) => kept.has(event));
}

function hasEffect(event: SessionEvent, index: number, ordered: SessionEvent[]): boolean {
  return !(event.type === 'interrupted' && event.ifRunning) || replay(ordered.slice(0, index)).running;
}

export function beginsTurn({ type }: SessionEvent): boolean {
  return type === 'prompted' || type === 'woke';
}

export function endsTurn({ type }: SessionEvent): boolean {
  return type === 'finished' || type === 'failed' || type === 'interrupted';
}

/** Detects a fact from before the clock was set back, which would sort after everything that follows it. */
export function isFromTheFuture({ at }: { at: number }, now: number): boolean {
  return at > now + CLOCK_TOLERANCE_MS;
}
