// The upkeep that remembers sessions: it writes what has changed to the journal, and saves the known sessions.
import { isDeepStrictEqual } from 'node:util';
import { milliseconds } from 'date-fns/milliseconds';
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
import type { Tracked } from './track.ts';

/** While nothing changes, the journal is told this often that the board is being read. */
const CONFIRM_EVERY_MS = 5000;

/** Storing a value drops its undefined fields. */
function isAsStored(value: object, stored: object | undefined): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(value)), stored);
}

/** The journal is written first, so that a kill between the two repeats a line and never loses one. */
export function recordHistory(loaded: LoadedBoard, system: System): void {
  const { board, upkeep } = loaded;
  const { before, open, ended, justEnded } = upkeep.tracked;
  if (!board.installed) return;
  const hasChanged = justEnded.length > 0 || !isAsStored([open, ended], [before.open, before.ended]);
  bestEffort(() => updateJournal(loaded, hasChanged, system));
  if (hasChanged) saveKnownSessions(system.paths, { at: board.now, open, ended });
}

function updateJournal(
  { board, config, upkeep }: LoadedBoard,
  hasChanged: boolean,
  { paths, env }: System,
): void {
  const { now, problems } = board;
  const days = config.BOARD_HISTORY_DAYS;
  if (days === 0) {
    // One caller's environment only keeps that caller from writing.
    if (env.BOARD_HISTORY_DAYS === undefined) removeJournalBefore(paths, Infinity);
    return;
  }
  const observedAt = readObservedTime(paths);
  if (!hasChanged && Math.abs(now - (observedAt ?? 0)) < CONFIRM_EVERY_MS) return;
  writeJournal(upkeep.tracked, observedAt, paths, now);
  // A fault in the config may have put the default in place of a longer time.
  if (!problems.some(({ kind }) => kind === 'badConfig' || kind === 'invalidSetting'))
    removeJournalBefore(paths, now - milliseconds({ days }));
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
