// One full screen of the live board.
import type { Board } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { oneLine, widthOf, wrap } from '../core/text.ts';
import { barText } from './bar.ts';
import { boardLines, DIM, type Line, type Screen, styledLine } from './terminal.ts';
import { speaking } from './words.ts';

export interface WatchView {
  selected: string;
  /** Takes the place of the list of keys. */
  message: string | null;
}

/** Exactly `rows` lines, none wider than the screen. */
export function renderWatch(
  board: Board,
  config: Config,
  view: WatchView,
  screen: Screen & { rows: number },
): string[] {
  const { columns, rows } = screen;
  const keys = speaking(board.language)('watchKeys').split(',');
  const footer = (
    view.message === null ? wrap(keys, '  ', columns) : wrap(oneLine(view.message).split(' '), ' ', columns)
  )
    .slice(0, Math.floor(rows / 3))
    .map((text) => styledLine([[text, view.message === null ? DIM : undefined]], screen));

  const fitted = ({ text, key }: Line): Line[] =>
    text.includes('\x1b') || widthOf(text) <= columns
      ? [{ text, key }]
      : wrap(text.split(' '), ' ', columns).map((part) => ({ text: part }));
  const lines = boardLines(board, config, { ...screen, keys: false, selected: view.selected }).flatMap(
    fitted,
  );
  const header = [styledLine([[barText(board, config)]], screen), ...(rows > 8 ? [''] : [])];
  const room = rows - header.length - footer.length;
  const body = scrolledTo(view.selected, lines, room).map(({ text }) => text);
  return [...header, ...body, ...Array<string>(Math.max(0, room - body.length)).fill(''), ...footer].slice(
    0,
    rows,
  );
}

/** Keeps the selected row in the middle once there are more lines than fit. */
function scrolledTo(selected: string, lines: Line[], room: number): Line[] {
  const at = lines.findIndex(({ key }) => key === selected);
  const first = Math.max(0, Math.min(at - Math.floor((room - 1) / 2), lines.length - room));
  return lines.slice(first, first + Math.max(0, room));
}
