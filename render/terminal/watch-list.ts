// The live board's rows: the summary, the rows that fit with their digits, and how many more there are.
import { clip, joined, oneLine, widthOf, wrap } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { rowIdOf } from '../row-id.ts';
import { allRows } from '../rows.ts';
import { boardLines, type Line } from './board.ts';
import { filteredGroups } from './filter.ts';
import { DIM, type Span, styledLine } from './styled-line.ts';
import { filled, type Frame, type FullScreen, SIGN_STYLE, type WatchView } from './watch-view.ts';

const MARGIN = '> 1 '.length;
const LAST_DIGIT = 9;
/** On a lower screen, the counts of the rows out of view share the summary's line. */
const ROOMY_FROM_ROWS = 9;

function wrapped(line: Line, columns: number): Line[] {
  const { text, session } = line;
  if (session || text.includes('\x1b') || widthOf(text) <= columns) return [line];
  return wrap(text.split(' '), ' ', columns).map((part) => ({ text: part }));
}

function startsRow(lines: Line[], index: number): boolean {
  const session = lines[index]?.session;
  return session !== undefined && session !== lines[index - 1]?.session;
}

/** Scrolls no further than it takes to show the selected row, so that the digits change as little as they can. */
function scrolledTop(lines: Line[], { selected, top = 0 }: WatchView, room: number): number {
  const isSelected = ({ session }: Line): boolean => session !== undefined && rowIdOf(session) === selected;
  const start = lines.findIndex(isSelected);
  let first = Math.max(0, Math.min(top, lines.length - room));
  if (start >= 0) {
    const end = lines.findLastIndex(isSelected) + 1;
    // The last row brings the meters and problems below it into view, and a group's first row its heading.
    const bottom = lines.slice(end).some(({ session }) => session) ? end : lines.length;
    const heading = start > 0 && !lines[start - 1]?.session ? start - 1 : start;
    first = Math.min(Math.max(Math.min(first, heading), bottom - room), start);
  }
  // A note whose row is out of view would seem to belong to nothing.
  while (lines[first]?.session && !startsRow(lines, first)) first += 1;
  return first;
}

export function renderList(board: Board, config: Config, view: WatchView, screen: FullScreen): Frame {
  const { selected, isCompact, filter } = view;
  const say = translator(board.language);
  const groups = filteredGroups(board, config, filter);
  const rowCount = allRows(groups).length;
  const noMatch = rowCount === 0 && board.sessions.length > 0 ? [{ text: say('noMatch') }, { text: '' }] : [];
  const lines = [
    ...noMatch,
    ...boardLines(board, groups, { ...screen, selected, isCompact, margin: MARGIN }),
  ].flatMap((line) => wrapped(line, screen.columns));

  const isRoomy = screen.rows >= ROOMY_FROM_ROWS;
  const roomForAll = screen.rows - (isRoomy ? 2 : 1);
  const room = isRoomy && lines.length > roomForAll ? roomForAll - 1 : roomForAll;
  const top = scrolledTop(lines, view, room);
  const inView = lines.slice(top, top + Math.max(0, room));
  const keysInView = inView.flatMap(({ session }, index) =>
    session && startsRow(inView, index) ? [rowIdOf(session)] : [],
  );
  const numbered = keysInView.slice(0, LAST_DIGIT);
  const body = inView.map(({ text, session }, index) => {
    if (!session) return text;
    const key = startsRow(inView, index) ? rowIdOf(session) : undefined;
    const digit = numbered.findIndex((one) => one === key) + 1;
    const margin = `${key === selected ? '>' : ' '} ${digit || ' '} `.slice(0, screen.columns);
    return styledLine([[margin, key === selected ? undefined : DIM]], screen) + text;
  });

  const above = lines.slice(0, top).filter((_, index) => startsRow(lines, index)).length;
  const below = rowCount - above - keysInView.length;
  const moreAbove = above > 0 ? say('moreAbove', above) : '';
  const moreBelow = below > 0 ? say('moreBelow', below) : '';
  const filterText =
    filter?.trim() &&
    `/${oneLine(filter)} · ${say('filterShows', rowCount, allRows(filteredGroups(board, config)).length)}`;
  const remarks = joined('  ', [...(isRoomy ? [] : [moreAbove, moreBelow]), filterText]);
  // The summary is cut first, since nothing else says that rows are missing.
  const summaryRoom = screen.columns - (remarks ? widthOf(remarks) + 2 : 0);
  const summary: Span[] = [
    [clip(menuBarText(board, config), summaryRoom)],
    [remarks && summaryRoom > 0 ? '  ' : ''],
    [remarks, SIGN_STYLE],
  ];
  const sign = (text: string): string[] => (isRoomy ? [styledLine([[text, SIGN_STYLE]], screen)] : []);
  return {
    lines: [styledLine(summary, screen), ...sign(moreAbove), ...filled(body, room), ...sign(moreBelow)],
    numbered,
    top,
    pageLines: room,
  };
}
