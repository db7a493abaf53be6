// One line for tmux's status bar: the counts, and then as many of the sessions that want the user as fit.
import { clip, joined, widthOf } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import { needsYou } from '../../core/model/session.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { fitNames } from '../names.ts';
import { clipNote } from '../notes.ts';
import { allRows, type BoardRow, groupsOf } from '../rows.ts';
import { isAsking } from '../terminal/row-lines.ts';

const DEFAULT_COLUMNS = 70;
const SEPARATOR = ' │ ';
/** Another session is named only if that leaves each name this many columns. */
const NARROW_NAME = 22;
const NARROWEST_NAME = 8;
const SHORTEST_NOTE = 12;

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

/** The columns that are left for the names and notes, if the first `namedCount` sessions are named. */
function roomFor(waiting: BoardRow[], namedCount: number, columns: number): number {
  const fixed = waiting.slice(0, namedCount).map(({ wants }) => `${SEPARATOR}: ${wants}`);
  return columns - widthOf(fixed.join('') + restText(waiting, namedCount));
}

function countThatFit(waiting: BoardRow[], rows: BoardRow[], columns: number): number {
  let needed = 0;
  for (const [index, row] of waiting.entries()) {
    needed += Math.min(widthOf(briefPlace(row, rows)), NARROW_NAME);
    if (needed > roomFor(waiting, index + 1, columns))
      return index === 0 && roomFor(waiting, 1, columns) >= NARROWEST_NAME ? 1 : index;
  }
  return waiting.length;
}

/** The greatest width to which the names can be cut, so that together they fit. */
function widestName(names: string[], room: number): number {
  const widths = names.map(widthOf).sort((a, b) => a - b);
  let left = room;
  for (const [index, width] of widths.entries()) {
    const share = Math.floor(left / (widths.length - index));
    if (width > share) return share;
    left -= width;
  }
  return widths.at(-1) ?? 0;
}

function sessionsText(rows: BoardRow[], columns: number): string {
  const waiting = rows.filter(wantsUser);
  const named = waiting.slice(0, countThatFit(waiting, rows, columns));
  if (named.length === 0) return '';
  const room = roomFor(waiting, named.length, columns);
  const nameColumns = widestName(
    named.map((row) => briefPlace(row, rows)),
    room,
  );
  // The sessions that are not named are fitted too, so that a cut name cannot be taken for one of theirs.
  const names = fitNames(
    rows.map((row) => ({
      session: row.session,
      text: nameWithin(row, rows, nameColumns),
      columns: nameColumns,
    })),
  );
  const nameOf = ({ session }: BoardRow): string => names.get(session.key) ?? '';
  const noteColumns = Math.floor((room - widthOf(named.map(nameOf).join(''))) / named.length) - 1;
  const parts = named.map((row) => {
    const note = noteColumns >= SHORTEST_NOTE && clipNote(row.details[0] ?? '', noteColumns);
    return `${SEPARATOR}${nameOf(row)}: ${joined(' ', [row.wants, note])}`;
  });
  return parts.join('') + restText(waiting, named.length);
}

/** The line has no styles: on tmux's default black on green, many terminals turn bold into an unreadable grey. */
export function renderTmux(board: Board, config: Config, columns = DEFAULT_COLUMNS): string {
  const counts = clip(menuBarText(board, config), columns);
  const sessions = sessionsText(allRows(groupsOf(board, config)), columns - widthOf(counts));
  return `${escapeFormat(counts + sessions)}\n`;
}
