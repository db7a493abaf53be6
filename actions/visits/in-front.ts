// Notices that a turn has finished in front of the user, who is looking at its terminal and so sends it no input.
import type { LoadedBoard } from '../../board/read.ts';
import type { Session } from '../../core/model/session.ts';
import type { System } from '../../core/system/system.ts';
import { markSeen } from '../triage.ts';
import { type Lookup, readNotes, saveNotes } from './notes.ts';
import { PRESENCE_MS } from './tmux-rules.ts';

/** Whoever comes to the terminal later than this sends it input. */
const JUST_FINISHED_MS = 15_000;
/** Each check runs several commands, and a menu's drawing waits for them. */
const MOST_CHECKED = 3;

/** A terminal that is in front says nothing if the user has left the desk. */
function mayBeWatching({ key, since, promptedAfter }: Session, { board, evidence }: LoadedBoard): boolean {
  const promptedAt = promptedAfter === null ? 0 : since + promptedAfter;
  const activeAt = Math.max(promptedAt, evidence.get(key)?.input?.at ?? 0);
  return board.now - since < JUST_FINISHED_MS && since - activeAt < PRESENCE_MS;
}

/** The finished turns whose terminal is still to be looked at. Each is checked once. */
export function findUncheckedFinishes(loaded: LoadedBoard, { paths }: System): Session[] {
  const finished = loaded.board.sessions.filter((session) => {
    const evidence = loaded.evidence.get(session.key);
    const isNewResult = session.unseenSince === session.since && loaded.board.installed;
    return (
      isNewResult && (evidence?.client?.isInTerminal || (evidence?.input && mayBeWatching(session, loaded)))
    );
  });
  const lookups = finished.length > 0 ? readNotes('lookups', paths) : {};
  return finished.filter(({ key, since }) => Math.abs((lookups[key]?.since ?? 0) - since) > 1000);
}

/** Marks as seen each session that has just finished in the tab in front, and returns whether there was any. */
export async function checkFinishes(loaded: LoadedBoard, system: System): Promise<boolean> {
  const sessions = findUncheckedFinishes(loaded, system).slice(0, MOST_CHECKED);
  if (sessions.length === 0) return false;
  const save = (entries: [string, Lookup][]): void => {
    const live = Object.entries(readNotes('lookups', system.paths)).filter(([key]) =>
      loaded.evidence.has(key),
    );
    saveNotes('lookups', Object.fromEntries([...live, ...entries]), system.paths);
  };
  // The turns are noted first, so that a refresh which overlaps this one leaves them alone.
  save(sessions.map(({ key, since }) => [key, { since }]));

  const { findTerminal, isInFront } = await import('../focus/focus.ts');
  const results = await Promise.all(
    sessions.map(async (session) => {
      const isWatched = mayBeWatching(session, loaded) && (await isInFront(session, loaded, system));
      if (isWatched) markSeen(session, system, loaded.board.now);
      else if (loaded.evidence.get(session.key)?.client) {
        const found = await findTerminal(session, loaded, system);
        save([[session.key, { since: session.since, tty: found?.tty, terminal: found?.env }]]);
      }
      return isWatched;
    }),
  );
  return results.includes(true);
}
