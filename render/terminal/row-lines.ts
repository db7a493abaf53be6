// The lines of a session's row in a terminal: in full with its notes, or compact.
import { joined, widthOf } from '../../core/base/text.ts';
import type { Session } from '../../core/model/session.ts';
import type { State } from '../../core/model/states.ts';
import { fitNames } from '../names.ts';
import { clipNote } from '../notes.ts';
import { rowIdOf } from '../row-id.ts';
import type { BoardRow } from '../rows.ts';
import { BOLD, DIM, type Screen, type Span, styledLine } from './styled-line.ts';

export interface RowLayout extends Screen {
  /** Whether to print each session's key, where it fits. */
  keys?: boolean;
  /** The key of the selected session. */
  selected?: string;
}

const REVERSED = '1;7';
const ASKING = '1;33';
const STATE_COLOURS: Record<State, string> = {
  permission: '31',
  waiting: '33',
  error: '35',
  ready: '32',
  working: '34',
};
/** A place is cut to this width to keep the remarks in view, and to the narrowest to keep the state and age. */
const NARROW_PLACE = 28;
const NARROWEST_PLACE = 12;
/** How much of a compact line a place may take when the rest needs the room. */
const COMPACT_PLACE_SHARE = 0.36;
const SHORTEST_NOTE = 6;
const NOTE_INDENT = '   ';
const NOTE_GAP = '  ';

/** The session has finished its turn with a question. */
export function isAsking({ state, asksYou }: Session): boolean {
  return state === 'ready' && asksYou;
}

function statusStyle(session: Session): string {
  if (session.ended) return DIM;
  return isAsking(session) ? ASKING : STATE_COLOURS[session.state];
}

function placeStyle(session: Session, { selected }: RowLayout): string {
  return rowIdOf(session) === selected ? REVERSED : BOLD;
}

function noteStyle({ session, details }: BoardRow, note: string): string | undefined {
  return isAsking(session) && details.includes(note) ? STATE_COLOURS.waiting : undefined;
}

/** Fits each place into the columns that it is given, and never lets the screen's edge cut off its end. */
function fitPlaces(
  rows: BoardRow[],
  screen: Screen,
  columnsFor: (row: BoardRow) => number,
): Map<string, string> {
  return fitNames(
    rows.map((row) => {
      const columns = Math.min(
        Math.max(columnsFor(row), NARROWEST_PLACE),
        screen.columns - widthOf(`${row.symbol} …`),
      );
      return { ...row, columns };
    }),
  );
}

/** Returns the function that draws one of these rows, with its notes below it. */
export function fullRows(rows: BoardRow[], layout: RowLayout): (row: BoardRow) => Span[][] {
  const roomBeside = ({ symbol }: BoardRow, status: string): number =>
    layout.columns - widthOf(`${symbol}  — ${status}`);
  const places = fitPlaces(rows, layout, (row) => {
    const shortStatus = `${row.wants} · ${row.age}${row.remarks.length > 0 ? ' …' : ''}`;
    return Math.max(roomBeside(row, row.status), Math.min(NARROW_PLACE, roomBeside(row, shortStatus)));
  });
  return (row) => {
    const { session, symbol, place, status, model, notes } = row;
    const extras = [model && ` · ${model}`, layout.keys && `  ${session.key}`].filter(
      (text) => typeof text === 'string',
    );
    // If both do not fit, the model is dropped first, since commands need the key.
    const fitting = [extras, extras.slice(-1)].find(
      (texts) => widthOf(place + texts.join('')) <= roomBeside(row, status),
    );
    const main: Span[] = [
      [`${symbol} `],
      [places.get(session.key) ?? place, placeStyle(session, layout)],
      [' — '],
      [status, statusStyle(session)],
      [fitting?.join('') ?? '', DIM],
    ];
    const noteLines = notes.map((note): Span[] => [
      [NOTE_INDENT],
      [clipNote(note, layout.columns - NOTE_INDENT.length), noteStyle(row, note)],
    ]);
    return [main, ...noteLines];
  };
}

/** A compact row has room for one note. What the session wants or said counts for more than its age. */
function compactTexts({ wants, age, remarks, details, title }: BoardRow): { status: string; note: string } {
  const major = remarks.filter(({ isMinor }) => !isMinor).map(({ text }) => text);
  return {
    status: joined(' · ', [wants, details.length === 0 && age, ...major]),
    note: details[0] ?? title ?? '',
  };
}

/** Returns the function that draws one of these rows on a single line, with the states in a column. */
export function compactRows(rows: BoardRow[], layout: RowLayout): (row: BoardRow) => Span[][] {
  const share = Math.floor(layout.columns * COMPACT_PLACE_SHARE);
  // A place that is longer than its share does not widen the column, or every row would lose part of its note.
  const withinShare = rows.map(({ place }) => widthOf(place)).filter((width) => width <= share);
  const column = withinShare.length > 0 ? Math.max(...withinShare) : share;
  const places = fitPlaces(rows, layout, (row) => {
    const { status, note } = compactTexts(row);
    const room = layout.columns - widthOf(`${row.symbol}   ${status}`);
    const showsNote = note !== '' && room - share - NOTE_GAP.length >= SHORTEST_NOTE;
    return showsNote ? Math.max(share, room - widthOf(NOTE_GAP + note)) : room;
  });
  return (row) => {
    const { session, symbol } = row;
    const { status, note } = compactTexts(row);
    const place = places.get(session.key) ?? row.place;
    const gap = ' '.repeat(Math.max(0, column - widthOf(place)) + 2);
    const noteRoom = layout.columns - widthOf(`${symbol} ${place}${gap}${status}${NOTE_GAP}`);
    const line: Span[] = [
      [`${symbol} `],
      [place, placeStyle(session, layout)],
      [gap],
      [status, statusStyle(session)],
      [note && noteRoom >= SHORTEST_NOTE ? NOTE_GAP + clipNote(note, noteRoom) : '', noteStyle(row, note)],
    ];
    return [line];
  };
}

/** The first line of a row, as it reads among these rows. */
export function rowHeadline(row: BoardRow, rows: BoardRow[], screen: Screen): string {
  const [headline = []] = fullRows(rows, screen)(row);
  return styledLine(headline, screen);
}
