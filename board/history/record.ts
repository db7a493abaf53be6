// The upkeep that remembers sessions: it writes what has changed to the journal, and saves the known sessions.
import { isDeepStrictEqual } from 'node:util';
import { GAP_AFTER_MS } from '../../core/model/journal-entry.ts';
import type { Summary } from '../../core/model/known-session.ts';
import { LOCAL } from '../../core/model/origin.ts';
import {
  appendToJournal,
  type JournalPart,
  type JournalUpdate,
  readObservedTime,
  removeJournalBefore,
} from '../../core/store/journal.ts';
import { saveKnownSessions } from '../../core/store/known-sessions.ts';
import { bestEffort } from '../../core/system/files.ts';
import type { Paths } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import type { LoadedBoard } from '../read.ts';
import { isStillListed, readRetention } from './retention.ts';
import type { Tracked } from './track.ts';

/** While nothing changes, the journal is told this often that the board is being read. */
const CONFIRM_EVERY_MS = 5000;

/** Storing a value drops its undefined fields. */
function isAsStored(value: object, stored: object | undefined): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(value)), stored);
}

/** The journal is written first, so that a kill between the two repeats a line and never loses one. */
export function recordHistory(loaded: LoadedBoard, system: System): void {
  const { board, config, upkeep } = loaded;
  const { before, open, justEnded } = upkeep.tracked;
  const { paths } = system;
  const { now } = board;
  if (!board.installed) return;
  const retention = readRetention(loaded, system);
  // This caller alone keeps no history. It leaves each change for the others to find.
  if (config.BOARD_HISTORY_DAYS === 0 && retention > 0) return;
  const ended = upkeep.tracked.ended.filter((session) => isStillListed(session, retention, now));
  // An ended session changes only by being added or dropped.
  const hasChanged =
    justEnded.length > 0 || ended.length !== before.ended.length || !isAsStored(open, before.open);
  bestEffort(() => {
    if (retention === 0) return removeJournalBefore(paths, Infinity);
    const observedAt = readObservedTime(paths);
    if (!hasChanged && Math.abs(now - (observedAt ?? 0)) < CONFIRM_EVERY_MS) return;
    writeJournal(upkeep.tracked, observedAt, paths, now);
    removeJournalBefore(paths, now - retention);
  });
  if (hasChanged) saveKnownSessions(paths, { at: now, open, ended });
}

function writeJournal(tracked: Tracked, observedAt: number | undefined, paths: Paths, now: number): void {
  const local = updateOf('local', tracked, now);
  if (observedAt && now - observedAt > GAP_AFTER_MS)
    local.changes.push({ type: 'gap', from: observedAt, at: now });
  appendToJournal(paths, 'local', local, now);
  const guests = updateOf('guests', tracked, now);
  if (guests.changes.length + guests.unchanged.length > 0) appendToJournal(paths, 'guests', guests, now);
}

function updateOf(part: JournalPart, { before, open, justEnded }: Tracked, now: number): JournalUpdate {
  const isInPart = ({ summary }: { summary: Summary }): boolean =>
    (summary.origin === LOCAL) === (part === 'local');
  const earlier = new Map(before.open.map(({ summary }) => [summary.key, summary]));
  const update: JournalUpdate = { changes: [], unchanged: [] };
  function addState(session: Summary, at: number): void {
    const isUnchanged = isAsStored(session, earlier.get(session.key));
    update[isUnchanged ? 'unchanged' : 'changes'].push({ type: 'state', at, session });
  }

  for (const { summary } of open.filter(isInPart)) addState(summary, now);
  for (const { summary, ending } of justEnded.filter(isInPart)) {
    addState(summary, ending.at);
    update.changes.push({ type: 'ended', key: summary.key, ...ending });
  }
  return update;
}
