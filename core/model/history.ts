// Turns the journal's entries into what happened in a period: each session's states and events, and the gaps.
import { GAP_AFTER_MS, type JournalEntry } from './journal-entry.ts';
import { isSameState, type Summary } from './known-session.ts';
import { LOCAL } from './origin.ts';
import { merged, type Period, within, without } from './periods.ts';
import { isHalted, type Reason, type State } from './states.ts';

const SAME_END_WITHIN_MS = 10_000;

/** A time that a session was seen to spend in one state. */
export interface Span extends Period {
  state: State;
  reason: Reason | null;
}

export type HistoryEvent = { at: number } & (
  | ({ type: 'finished' | 'failed' } & Pick<Summary, 'reason' | 'message' | 'recap'>)
  | { type: 'ended'; wasOpen: boolean }
);

export interface Totals {
  workedMs: number;
  /** The time spent blocked or failed. */
  waitedMs: number;
}

export interface SessionHistory extends Totals {
  /** The session as it was last seen in the period. */
  session: Summary;
  spans: Span[];
  events: HistoryEvent[];
}

export interface History extends Period, Totals {
  sessions: SessionHistory[];
  /** The times in which nothing read the board. They count towards no total. */
  gaps: Period[];
}

/** One state of a session, from its first entry to the next state's. */
interface Stay extends Period {
  session: Summary;
  /** When the state began, which may be before it was seen. */
  beganAt: number;
}

interface Lane {
  stays: Stay[];
  ends: Extract<HistoryEvent, { type: 'ended' }>[];
  lastEntryAt: number;
}

/** `openKeys` are the sessions that are still open. Any other has ended, even if no entry says so. */
export function historyOf(entries: JournalEntry[], period: Period, openKeys: ReadonlySet<string>): History {
  const lanes = new Map<string, Lane>();
  const allGaps: Period[] = [];
  for (const entry of entries.toSorted((a, b) => a.at - b.at)) {
    if (entry.type === 'gap') {
      allGaps.push({ from: entry.from, to: entry.at });
      continue;
    }
    const key = entry.type === 'state' ? entry.session.key : entry.key;
    const lane = lanes.get(key) ?? { stays: [], ends: [], lastEntryAt: 0 };
    lanes.set(key, lane);
    lane.lastEntryAt = entry.at;
    if (entry.type === 'state') addState(lane, entry.session, entry.at);
    else addEnd(lane, entry.wasOpen, entry.at);
  }
  for (const [key, lane] of lanes) if (!openKeys.has(key)) closeStay(lane, lane.lastEntryAt);

  const gaps = merged(allGaps).flatMap((gap) => within(gap, period));
  const sessions = [...lanes.values()].flatMap((lane) => sessionHistoryOf(lane, period, gaps));
  return { ...period, ...totalsOf(sessions.flatMap(({ spans }) => spans)), sessions, gaps };
}

function openStayOf({ stays }: Lane): Stay | undefined {
  const last = stays.at(-1);
  return last?.to === Infinity ? last : undefined;
}

function closeStay(lane: Lane, at: number): void {
  const open = openStayOf(lane);
  if (open) open.to = Math.max(open.from, at);
}

/** Overlapping refreshes, and the start of each file, repeat a state. A repeat only updates the session's texts. */
function addState(lane: Lane, session: Summary, at: number): void {
  const last = lane.stays.at(-1);
  if (last && isSameState(last.session, session) && (last.to === Infinity || at <= last.to)) {
    last.session = session;
    return;
  }
  // A guest that comes back in a state from before it left has only been out of reach.
  if (session.origin !== LOCAL && last && session.since < last.to && last.to < Infinity) lane.ends.pop();
  // A turn that goes on after a dialog keeps its earlier start, so then only the entry's time says when.
  const beganAt = !last || session.since > last.from ? Math.min(session.since, at) : at;
  const from = Math.max(beganAt, at - GAP_AFTER_MS, last && last.to < Infinity ? last.to : 0);
  closeStay(lane, from);
  lane.stays.push({ session, beganAt, from, to: Infinity });
}

/** An end can be both seen and reported by the agent, in either order. Only the report can tell of a quit. */
function addEnd(lane: Lane, wasOpen: boolean, at: number): void {
  const isRepeat = at - (lane.ends.at(-1)?.at ?? -Infinity) < SAME_END_WITHIN_MS;
  const earlier = isRepeat ? lane.ends.pop() : undefined;
  closeStay(lane, at);
  lane.ends.push({ type: 'ended', at, wasOpen: wasOpen && earlier?.wasOpen !== false });
}

function sessionHistoryOf({ stays, ends }: Lane, period: Period, gaps: Period[]): SessionHistory[] {
  const spans = stays.flatMap(({ session: { state, reason }, ...stay }) =>
    within(stay, period)
      .flatMap((seen) => without(seen, gaps))
      .map((part) => ({ ...part, state, reason })),
  );
  const events = [...resultsOf(stays), ...ends]
    .filter(({ at }) => at >= period.from && at <= period.to)
    .sort((a, b) => a.at - b.at);
  const session = (stays.findLast(({ from }) => from <= period.to) ?? stays[0])?.session;
  const isUsed = Boolean(session?.title ?? session?.prompt) || events.some(({ type }) => type !== 'ended');
  const hasNews = (isUsed && events.length > 0) || spans.some(({ state }) => state !== 'ready');
  return session && hasNews ? [{ session, spans, events, ...totalsOf(spans) }] : [];
}

/** The turns that finished or failed. A session that was out of reach for a while shows its last result again. */
function resultsOf(stays: Stay[]): HistoryEvent[] {
  const results: Stay[] = [];
  for (const stay of stays.filter(({ session }) => session.state === 'error' || session.reason === 'done')) {
    const last = results.at(-1);
    if (last && isSameState(last.session, stay.session)) last.session = stay.session;
    else results.push({ ...stay });
  }
  return results.map(({ session: { state, reason, message, recap }, beganAt }) => ({
    type: state === 'error' ? 'failed' : 'finished',
    at: beganAt,
    reason,
    message,
    recap,
  }));
}

function totalsOf(spans: Span[]): Totals {
  const timeIn = (counts: (state: State) => boolean): number =>
    spans.reduce((sum, { state, from, to }) => sum + (counts(state) ? to - from : 0), 0);
  return { workedMs: timeIn((state) => state === 'working'), waitedMs: timeIn(isHalted) };
}
