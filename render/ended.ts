// The rows of sessions that have ended: those that were open when something went down, and the recent ones.
import { oneLine } from '../core/base/text.ts';
import type { Config } from '../core/config/settings.ts';
import { shortDuration } from '../core/language/duration.ts';
import { translator } from '../core/language/languages.ts';
import { type Board, wereOpen } from '../core/model/board.ts';
import { type BoardRow, groupsOf, type RowGroup, rowsOf, translatorFor } from './rows.ts';

/** It stands in for the state's symbol, which would say that the session needs the user. */
const ENDED_SIGN = '↺';
const FOLDER_SIGN = '⌂';
const MOST_RECENT_ROWS = 5;
/** A line with no room for rows mentions the sessions that were open only for this long. */
const MENTION_FOR_MS = 3_600_000;

function endedRows(board: Board, config: Config): BoardRow[] {
  const say = translatorFor(board);
  return rowsOf({ ...board, sessions: board.ended }, config).map((row) => {
    const { at = board.now, folder = '' } = row.session.ended ?? {};
    const wants = say('lastState', row.wants);
    const age = say('asOf', shortDuration(board.now - at, say));
    const details = [oneLine(`${FOLDER_SIGN} ${folder}`)];
    return {
      ...row,
      symbol: ENDED_SIGN,
      wants,
      age,
      remarks: [],
      status: `${wants} · ${age}`,
      details,
      recap: null,
      notes: row.title ? [row.title, ...details] : details,
    };
  });
}

/** The recent sessions are all folded, so their group has no heading of its own. */
export function endedGroups(board: Board, config: Config, mostRecent = MOST_RECENT_ROWS): RowGroup[] {
  const say = translator(board.language);
  const recentSessions = board.ended.filter(({ ended }) => !ended?.wasOpen).slice(0, mostRecent);
  const rows = endedRows({ ...board, ended: [...wereOpen(board), ...recentSessions] }, config);
  const lost = rows.filter(({ session }) => session.ended?.wasOpen);
  const recent = rows.filter((row) => !lost.includes(row));
  return [
    ...(lost.length > 0 ? [{ heading: say('wereOpenGroup'), rows: lost }] : []),
    ...(recent.length > 0
      ? [{ heading: '', rows: [], folded: { heading: say('recentGroup'), rows: recent } }]
      : []),
  ];
}

export function groupsWithEnded(board: Board, config: Config, mostRecent?: number): RowGroup[] {
  return [...groupsOf(board, config), ...endedGroups(board, config, mostRecent)];
}

/** Such as "3 were open", for the status line and tmux. It is empty if there is nothing to say. */
export function wereOpenText(board: Board): string {
  const lost = wereOpen(board);
  if (!lost.some(({ ended }) => ended && board.now - ended.noticedAt < MENTION_FOR_MS)) return '';
  return translator(board.language)(lost.length === 1 ? 'oneWasOpen' : 'countWereOpen', lost.length);
}
