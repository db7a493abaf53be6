import type { Board, State } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { clip, oneLine, widthOf } from '../core/text.ts';
import { barText } from './bar.ts';
import { groupsOf, hintsOf, type Row } from './rows.ts';

export interface Screen {
  columns: number;
  colour: boolean;
}

export interface Layout extends Screen {
  /** Print each session's key, where it fits. */
  keys: boolean;
  /** Leave a margin for a pointer, and put it at this session. */
  selected?: string;
}

export interface Line {
  text: string;
  /** The session that the line is about. */
  key?: string;
}

const BOLD = '1';
export const DIM = '2';
const REVERSED = '1;7';
const STATE_COLOURS: Record<State, string> = {
  permission: '31',
  waiting: '33',
  error: '35',
  ready: '32',
  working: '34',
};
const NARROWEST_PLACE = 12;

type Span = [text: string, style?: string];

/** Cuts the line to the screen before styling it, so that no escape sequence is ever split. */
export function styledLine(spans: Span[], { columns, colour }: Screen): string {
  let room = columns;
  return spans
    .map(([text, style]) => {
      const shown = clip(text, room);
      room = shown === text ? room - widthOf(shown) : 0;
      return colour && style && shown ? `\x1b[${style}m${shown}\x1b[0m` : shown;
    })
    .join('');
}

function rowLines({ session: { key, state }, mark, place, status, notes }: Row, layout: Layout): Line[] {
  const isSelected = layout.selected === key;
  const margin = layout.selected === undefined ? '' : '  ';
  const lead = `${isSelected ? '> ' : margin}${mark} `;
  const room = layout.columns - widthOf(`${lead} — ${status}`);
  const main: Span[] = [
    [lead],
    // On a narrow screen the name gives way to what the session wants.
    [clip(place, Math.max(room, NARROWEST_PLACE)), isSelected ? REVERSED : BOLD],
    [' — '],
    [status, STATE_COLOURS[state]],
  ];
  if (layout.keys && widthOf(`${place}  ${key}`) <= room) main.push([`  ${key}`, DIM]);
  return [main, ...notes.map((note): Span[] => [[`${margin}   ${note}`]])].map((spans) => ({
    text: styledLine(spans, layout),
    key,
  }));
}

/** Everything below the summary line. Hints and problems are left whole, since they say what to do. */
export function boardLines(board: Board, config: Config, layout: Layout): Line[] {
  const section = ({ heading, rows }: { heading: string; rows: Row[] }): Line[] => [
    { text: styledLine([[heading, DIM]], layout) },
    ...rows.flatMap((row) => rowLines(row, layout)),
  ];
  const sections = [
    ...groupsOf(board, config).map((group) => [
      ...section(group),
      ...(group.folded ? section(group.folded) : []),
    ]),
    hintsOf(board).map((text) => ({ text })),
    board.problems.map(({ what, remedy }) => ({ text: oneLine(`Problem: ${what}. ${remedy}.`) })),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [{ text: '' }, ...lines] : [])).slice(1);
}

export function renderTerminal(board: Board, config: Config, screen: Screen): string {
  const lines = boardLines(board, config, { ...screen, keys: true }).map(({ text }) => text);
  return [barText(board, config), '', ...lines, ''].join('\n');
}
