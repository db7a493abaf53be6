import type { Board, State } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { clip, oneLine, widthOf } from '../core/text.ts';
import { barText } from './bar.ts';
import { groupsOf, hintsOf, type Row } from './rows.ts';

export interface Screen {
  columns: number;
  colour: boolean;
}

const BOLD = '1';
const DIM = '2';
const STATE_COLOURS: Record<State, string> = {
  permission: '31',
  waiting: '33',
  error: '35',
  ready: '32',
  working: '34',
};

type Span = [text: string, style?: string];

/** Cuts the line to the screen before styling it, so that no escape sequence is ever split. */
function line(spans: Span[], { columns, colour }: Screen): string {
  let room = columns;
  return spans
    .map(([text, style]) => {
      const shown = clip(text, room);
      room = shown === text ? room - widthOf(shown) : 0;
      return colour && style && shown ? `\x1b[${style}m${shown}\x1b[0m` : shown;
    })
    .join('');
}

function rowLines({ key, state, mark, place, status, notes }: Row, screen: Screen): string[] {
  const main: Span[] = [[`${mark} `], [place, BOLD], [' — '], [status, STATE_COLOURS[state]]];
  const keyFits = widthOf(`${main.map(([text]) => text).join('')}  ${key}`) <= screen.columns;
  return [
    line(keyFits ? [...main, [`  ${key}`, DIM]] : main, screen),
    ...notes.map((text) => line([[`   ${text}`]], screen)),
  ];
}

export function renderTerminal(board: Board, config: Config, screen: Screen): string {
  const groups = groupsOf(board, config).map(({ heading, rows, folded }) => [
    line([[heading, DIM]], screen),
    ...rows.flatMap((row) => rowLines(row, screen)),
    ...(folded
      ? [line([[folded.heading, DIM]], screen), ...folded.rows.flatMap((row) => rowLines(row, screen))]
      : []),
  ]);
  const problems = board.problems.map(({ what, remedy }) => oneLine(`Problem: ${what}. ${remedy}.`));
  const sections = [[barText(board, config)], ...groups, hintsOf(board), problems];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
