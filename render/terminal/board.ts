// The board as lines of text, for `claudebar status`, the live board and Waybar's tooltip.
import { clip, oneLine, widthOf } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { State } from '../../core/model/states.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { CELLS, type Level, meterRows } from '../meters.ts';
import { clipNote } from '../notes.ts';
import { type BoardRow, groupsOf, hintsOf } from '../rows.ts';

export interface Screen {
  columns: number;
  colour: boolean;
}

export interface Layout extends Screen {
  /** Whether to print each session's key, where it fits. */
  keys: boolean;
  /** The key of the selected session. If it is set, every row gets a margin for the `>` pointer. */
  selected?: string;
}

export interface Line {
  text: string;
  /** The key of the session that the line is about. */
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
const LEVEL_COLOURS: Record<Level, string> = { normal: '32', amber: '33', red: '31', stale: DIM };
const NARROWEST_PLACE = 12;

export type Span = [text: string, style?: string];

/** Cuts the line to the screen before styling it, so that no escape sequence is ever split. */
export function styledLine(spans: Span[], { columns, colour }: Screen): string {
  let room = columns;
  const last = spans.findLastIndex(([text]) => text !== '');
  return spans
    .map(([text, style], index) => {
      // A span that just fills the line is cut too, or those after it would vanish without a sign.
      const shown = clip(index < last && widthOf(text) === room ? `${text}…` : text, room);
      room = shown === text ? room - widthOf(shown) : 0;
      return colour && style && shown ? `\x1b[${style}m${shown}\x1b[0m` : shown;
    })
    .join('');
}

function rowLines(
  { session: { key, state }, symbol, place, status, model, notes }: BoardRow,
  layout: Layout,
): Line[] {
  const isSelected = layout.selected === key;
  const margin = layout.selected === undefined ? '' : '  ';
  const lead = `${isSelected ? '> ' : margin}${symbol} `;
  const room = layout.columns - widthOf(`${lead} — ${status}`);
  const main: Span[] = [
    [lead],
    // On a narrow screen the name is cut, so that the session's status still fits.
    [clip(place, Math.max(room, NARROWEST_PLACE)), isSelected ? REVERSED : BOLD],
    [' — '],
    [status, STATE_COLOURS[state]],
  ];
  const extras = [model && ` · ${model}`, layout.keys && `  ${key}`].filter(
    (text) => typeof text === 'string',
  );
  // If both do not fit, the model is dropped first, since commands need the key.
  const fitting = [extras, extras.slice(-1)].find((texts) => widthOf(place + texts.join('')) <= room) ?? [];
  main.push([fitting.join(''), DIM]);
  const indent = `${margin}   `;
  const noteLines = notes.map((note): Span[] => [[indent + clipNote(note, layout.columns - indent.length)]]);
  return [main, ...noteLines].map((spans) => ({ text: styledLine(spans, layout), key }));
}

function usageLines(board: Board, screen: Screen): Line[] {
  const rows = meterRows(board).map(({ level, filled, text }): Span[] => [
    // The meter is ASCII, since block characters are two cells wide in some CJK terminals.
    [`[${'#'.repeat(filled).padEnd(CELLS, '-')}] `, LEVEL_COLOURS[level]],
    [text, level === 'stale' ? DIM : undefined],
  ]);
  const heading: Span[] = [[translator(board.language)('usageGroup'), DIM]];
  return rows.length > 0 ? [heading, ...rows].map((spans) => ({ text: styledLine(spans, screen) })) : [];
}

/** Every line below the summary. Hints and problems are not cut to fit, since they say what to do. */
export function boardLines(board: Board, config: Config, layout: Layout): Line[] {
  const section = ({ heading, rows }: { heading: string; rows: BoardRow[] }): Line[] => [
    { text: styledLine([[heading, DIM]], layout) },
    ...rows.flatMap((row) => rowLines(row, layout)),
  ];
  const sections = [
    ...groupsOf(board, config).map((group) => [
      ...section(group),
      ...(group.folded ? section(group.folded) : []),
    ]),
    hintsOf(board).map((text) => ({ text })),
    usageLines(board, layout),
    board.problems.map(({ what, remedy }) => ({ text: oneLine(`Problem: ${what}. ${remedy}.`) })),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [{ text: '' }, ...lines] : [])).slice(1);
}

export function renderTerminal(board: Board, config: Config, screen: Screen): string {
  const lines = boardLines(board, config, { ...screen, keys: true }).map(({ text }) => text);
  return [menuBarText(board, config), '', ...lines, ''].join('\n');
}
