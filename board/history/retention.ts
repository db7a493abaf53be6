// How long the history is kept, and when an ended session stops being listed.
import { milliseconds } from 'date-fns/milliseconds';
import { loadConfig } from '../../core/config/load.ts';
import { type EndedSession, WERE_OPEN_FOR_MS } from '../../core/model/known-session.ts';
import { readJournalStart } from '../../core/store/journal.ts';
import type { System } from '../../core/system/system.ts';
import type { LoadedBoard } from '../read.ts';

const DAY_MS = milliseconds({ days: 1 });

/** The milliseconds of history that a refresh must leave in the store, which all callers share. */
export function readRetention({ board, config }: LoadedBoard, { paths, env }: System): number {
  const days = config.BOARD_HISTORY_DAYS;
  // A fault in the config may have put the default in place of a longer time.
  if (days > 0 && board.problems.some(({ kind }) => kind === 'badConfig' || kind === 'invalidSetting'))
    return Infinity;
  if (env.BOARD_HISTORY_DAYS === undefined || readJournalStart(paths) === undefined) return days * DAY_MS;
  // One caller's environment must not shorten what the others keep.
  return Math.max(days, loadConfig(paths, {}).config.BOARD_HISTORY_DAYS) * DAY_MS;
}

/** A session that ended in the future is kept, since the clock may be wrong for a while after a boot. */
export function isStillListed(
  { ending, noticedAt }: EndedSession,
  recentForMs: number,
  now: number,
): boolean {
  return Math.max(0, now - noticedAt) < (ending.wasOpen ? WERE_OPEN_FOR_MS : recentForMs);
}
