// One line for tmux's status bar: the counts, and then as many of the sessions that want the user as fit.
import { clip, joined, widthOf } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { needsYou } from '../../core/model/session.ts';
import { wereOpenText } from '../ended.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { fitNames } from '../names.ts';
import { clipNote } from '../notes.ts';
import { allRows, type BoardRow, groupsOf } from '../rows.ts';
import { isAsking } from '../terminal/row-lines.ts';

const DEFAULT_COLUMNS = 70;
const SEPARATOR = ' │ ';
/** Another session is named only if that leaves each this many columns for its name and what it wants. */
const NARROW_SESSION = 30;
const NARROWEST_SESSION = 20;
/** With this many columns each, the sessions' states are given in words too. */
const ROOMY_SESSION = 50;

/**
 * tmux reads a command's output twice: as a format, and then for styles. Each pass turns ## into #, except that
 * the first leaves alone the signs before a `[`. It does not read % there.
 */
function escapeFormat(text: string): string {
  return text.replace(
    /(#+)(\[?)/g,
    (_, signs: string, bracket: string) => signs.repeat(bracket ? 2 : 4) + bracket,
  );
}

function wantsUser({ session }: BoardRow): boolean {
  return needsYou(session) || (isAsking(session) && session.unseen && !session.snoozed);
}

/** A row's place, without the branch and agent unless it takes them to tell it from another. */
function briefPlace(row: BoardRow, rows: BoardRow[]): string {
  const hasRival = rows.some(
    (other) => other !== row && other.name === row.name && other.label === row.label,
  );
  return hasRival ? row.place : joined(' · ', [row.name, row.label]);
}

/** A label says more than the project does, so it stands alone if room is short and no other row has it. */
function nameWithin(row: BoardRow, rows: BoardRow[], columns: number): string {
  const place = briefPlace(row, rows);
  const { label } = row;
  if (!label || widthOf(place) <= columns) return place;
  return rows.some((other) => other !== row && [other.name, other.label].includes(label)) ? place : label;
}

function restText(waiting: BoardRow[], namedCount: number): string {
  return waiting.length > namedCount ? `${SEPARATOR}+${waiting.length - namedCount}` : '';
}

/** The columns that each session gets, if the first `namedCount` are named. */
function shareOf(waiting: BoardRow[], namedCount: number, columns: number): number {
  return Math.floor((columns - widthOf(restText(waiting, namedCount))) / namedCount) - SEPARATOR.length;
}

function countThatFit(waiting: BoardRow[], columns: number): number {
  const fits = (count: number): boolean =>
    shareOf(waiting, count, columns) >= (count === 1 ? NARROWEST_SESSION : NARROW_SESSION);
  return waiting.findLastIndex((_, index) => fits(index + 1)) + 1;
}

/** What comes before and after a session's name. A short line has the state's symbol in place of its words. */
function frameOf({ symbol, wants, details }: BoardRow, share: number): [string, string] {
  return share >= ROOMY_SESSION || details.length === 0 ? ['', `: ${wants}`] : [`${symbol} `, ''];
}

/** The name and the request share the room equally, unless the request needs less. */
function nameColumnsOf(row: BoardRow, share: number): number {
  const room = share - widthOf(frameOf(row, share).join(''));
  const [note] = row.details;
  return note ? Math.max(Math.ceil(room / 2), room - widthOf(note) - 1) : Math.max(room, 1);
}

function sessionsText(rows: BoardRow[], columns: number): string {
  const waiting = rows.filter(wantsUser);
  const named = waiting.slice(0, countThatFit(waiting, columns));
  if (named.length === 0) return '';
  const share = shareOf(waiting, named.length, columns);
  // The sessions that are not named are fitted too, so that a cut name cannot be taken for one of theirs.
  const names = fitNames(
    rows.map((row) => {
      const nameColumns = nameColumnsOf(row, share);
      return { session: row.session, name: nameWithin(row, rows, nameColumns), columns: nameColumns };
    }),
  );
  const parts = named.map((row) => {
    const head = frameOf(row, share).join(names.get(row.session.key));
    const note = clipNote(row.details[0] ?? '', share - widthOf(head) - 1);
    return SEPARATOR + clip(joined(' ', [head, note]), share);
  });
  return parts.join('') + restText(waiting, named.length);
}

/** The line has no styles: on tmux's default black on green, many terminals turn bold into an unreadable grey. */
export function renderTmux(board: Board, config: Config, columns = DEFAULT_COLUMNS): string {
  const counts = clip(menuBarText(board, config), columns);
  const sessions = sessionsText(allRows(groupsOf(board, config)), columns - widthOf(counts));
  const lost = wereOpenText(board);
  const rest = sessions || (lost && widthOf(counts + SEPARATOR + lost) <= columns ? SEPARATOR + lost : '');
  return `${escapeFormat(counts + rest)}\n`;
}
