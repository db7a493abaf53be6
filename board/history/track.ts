// Compares the board with the sessions that were known before it: which are open now, and which have ended.
import type { Evidence } from '../../core/model/evidence.ts';
import type { EndedSession, OpenSession, Summary } from '../../core/model/known-session.ts';
import { LOCAL } from '../../core/model/origin.ts';
import type { Ending, Session } from '../../core/model/session.ts';
import { endOf, type EventLog, type StoredSession } from '../../core/store/event-log.ts';
import type { KnownSessions } from '../../core/store/known-sessions.ts';
import type { Marks } from '../../core/store/marks.ts';
import type { ReadContext } from '../context.ts';
import { findEnding, fromHooks, withLastState } from './endings.ts';
import { openSessionOf } from './open-sessions.ts';

const MOST_GUEST_SESSIONS = 100;
const MOST_THAT_WERE_OPEN = 100;
const MOST_RECENT = 20;

interface Observation {
  all: Session[];
  /** The sessions that have rows. */
  shown: Session[];
  evidence: Map<string, Evidence>;
  eventLog: EventLog;
}

export interface Tracked {
  before: KnownSessions;
  open: OpenSession[];
  ended: EndedSession[];
  /** The sessions whose end this read has noticed, including those that cannot be resumed. */
  justEnded: { summary: Summary; ending: Ending }[];
}

export function trackSessions(
  before: KnownSessions,
  observation: Observation,
  marks: ReadonlyMap<string, Marks>,
  context: ReadContext,
): Tracked {
  const { all, evidence, eventLog } = observation;
  const { now } = context;
  const earlier = new Map(before.open.map((session) => [session.summary.key, session]));
  const ended = new Map(before.ended.map((session) => [session.summary.key, session]));
  const open = sessionsToTrack(observation, earlier).map((session) =>
    openSessionOf(
      session,
      evidence.get(session.key),
      earlier.get(session.key) ?? ended.get(session.key),
      context,
    ),
  );
  for (const { summary, launch } of open) if (launch) ended.delete(summary.key);

  const liveKeys = new Set(all.map(({ key }) => key));
  const livePids = new Set([...evidence.values()].map(({ info }) => info.pid));
  const stored = new Map(eventLog.folders.map(({ key, sessions }) => [key, sessions[0]]));
  const justEnded: Tracked['justEnded'] = [];
  for (const session of [...before.open, ...findUnseen(before, stored, liveKeys, now)]) {
    const { key } = session.summary;
    if (liveKeys.has(key)) continue;
    const ending = findEnding(session, stored.get(key), livePids, context);
    if (!ending) {
      open.push(session);
      continue;
    }
    const summary = withLastState(session.summary, stored.get(key), now);
    justEnded.push({ summary, ending });
    if (session.launch) ended.set(key, { summary, launch: session.launch, ending, noticedAt: now });
  }
  // The order of the board changes with every state, and that alone is no reason to save these again.
  open.sort((a, b) => (a.summary.key < b.summary.key ? -1 : 1));
  return { before, open, ended: endedToKeep([...ended.values()], marks), justEnded };
}

/** A session that has been tracked stays so, whatever hides it later, since another caller may be showing it. */
function sessionsToTrack({ all, shown }: Observation, earlier: Map<string, OpenSession>): Session[] {
  const visible = new Set(shown);
  const isTracked = ({ key }: Session): boolean => earlier.has(key);
  const added = all.filter(
    (session) =>
      !isTracked(session) &&
      session.reason !== 'startup' &&
      (visible.has(session) || session.hidden === 'dismissed'),
  );
  const sessions = [...all.filter(isTracked), ...added];
  const guests = sessions.filter(({ origin }) => origin !== LOCAL).slice(0, MOST_GUEST_SESSIONS);
  return [...sessions.filter(({ origin }) => origin === LOCAL), ...guests];
}

/**
 * The sessions that are gone, and whose last hooks no refresh has seen: all of those that ran while nothing read the
 * board, and any whose agent reported its end after its process had gone.
 */
function findUnseen(
  before: KnownSessions,
  stored: ReadonlyMap<string, StoredSession | undefined>,
  liveKeys: ReadonlySet<string>,
  now: number,
): OpenSession[] {
  const openKeys = new Set(before.open.map(({ summary }) => summary.key));
  const ended = new Map(before.ended.map((session) => [session.summary.key, session]));
  return [...stored].flatMap(([key, session]) => {
    if (!session || liveKeys.has(key) || openKeys.has(key)) return [];
    if (session.info.launch === 'unattended' || session.lastEventAt > now) return [];
    const listed = ended.get(key);
    // An event is dated from its hook's start, so a refresh with a later time may not have seen it.
    const hasUnseenEnd = listed && (endOf(session) ?? listed.ending).at !== listed.ending.at;
    if (session.lastEventAt <= before.at && !hasUnseenEnd) return [];
    const told = fromHooks(session, now);
    const { summary, launch } = listed ?? told;
    return launch ? [{ ...told, summary, launch }] : [];
  });
}

function endedToKeep(ended: EndedSession[], marks: ReadonlyMap<string, Marks>): EndedSession[] {
  const kept = ended
    .filter(({ summary, noticedAt }) => (marks.get(summary.key)?.forgotten?.at ?? -Infinity) < noticedAt)
    .sort((a, b) => b.ending.at - a.ending.at);
  return [
    ...kept.filter(({ ending }) => ending.wasOpen).slice(0, MOST_THAT_WERE_OPEN),
    ...kept.filter(({ ending }) => !ending.wasOpen).slice(0, MOST_RECENT),
  ];
}
