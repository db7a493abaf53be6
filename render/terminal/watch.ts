// One full screen of the live board.
import { clip, oneLine, widthOf, wrap } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/session.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { type Translate, translator } from '../words.ts';
import { boardLines, DIM, type Line, type Screen, styledLine } from './board.ts';

export interface WatchView {
  selected: string;
  /** Takes the place of the list of keys. */
  message: string | null;
  /** What has been typed, while renaming. */
  newName: string | null;
}

/** Exactly `rows` lines, none wider than the screen. */
export function renderWatch(
  board: Board,
  config: Config,
  view: WatchView,
  screen: Screen & { rows: number },
): string[] {
  const { columns, rows } = screen;
  const footer = footerOf(view, translator(board.language), screen).slice(0, Math.floor(rows / 3));

  const fitted = ({ text, key }: Line): Line[] =>
    text.includes('\x1b') || widthOf(text) <= columns
      ? [{ text, key }]
      : wrap(text.split(' '), ' ', columns).map((part) => ({ text: part }));
  const lines = boardLines(board, config, { ...screen, keys: false, selected: view.selected }).flatMap(
    fitted,
  );
  const header = [styledLine([[menuBarText(board, config)]], screen), ...(rows > 8 ? [''] : [])];
  const room = rows - header.length - footer.length;
  const body = scrolledTo(view.selected, lines, room).map(({ text }) => text);
  return [...header, ...body, ...Array<string>(Math.max(0, room - body.length)).fill(''), ...footer].slice(
    0,
    rows,
  );
}

function footerOf({ message, newName }: WatchView, say: Translate, screen: Screen): string[] {
  const { columns } = screen;
  if (newName !== null) {
    // The end of the name, where the typing is.
    const typed = [...`${oneLine(`[${newName}]`).slice(1, -1)}▏`].slice(-columns);
    while (widthOf(typed.join('')) > columns) typed.shift();
    return [clip(say('renamePrompt'), columns), typed.join('')];
  }
  if (message !== null) return wrap(oneLine(message).split(' '), ' ', columns);
  return wrap(say('watchKeys').split(','), '  ', columns).map((text) => styledLine([[text, DIM]], screen));
}

/** Keeps the selected row in the middle once there are more lines than fit. */
function scrolledTo(selected: string, lines: Line[], room: number): Line[] {
  const at = lines.findIndex(({ key }) => key === selected);
  const first = Math.max(0, Math.min(at - Math.floor((room - 1) / 2), lines.length - room));
  return lines.slice(first, first + Math.max(0, room));
}
