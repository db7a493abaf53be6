// The menu as a tree that no host's syntax has touched yet.
import type { Board, Problem } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { clip, oneLine } from '../core/text.ts';
import { barText, WARNING } from './bar.ts';
import { type Group, groupsOf, hintsOf, type Row } from './rows.ts';
import { WORDS } from './words.ts';

export interface MenuItem {
  /** One line that begins with a character of ours, never with the user's. */
  text: string;
  /** Rows that have a style are for reading: ↑ and ↓ pass over them. */
  style?: 'heading' | 'note';
  tooltip?: string;
  /** Arguments for the launcher: fixed words and keys, never text. */
  command?: string[];
  /** Takes this item's place while ⌥ is held. */
  alternate?: MenuItem;
  children?: MenuEntry[];
}

export const SEPARATOR = 'separator';
export type MenuEntry = MenuItem | typeof SEPARATOR;

export interface Menu {
  bar: string;
  shortcut: string;
  entries: MenuEntry[];
}

const NOTE_COLUMNS = 72;
const PROBLEM_COLUMNS = 140;
const MOST_PROBLEMS = 8;
const INDENT = '      ';

export function menuOf(board: Board, config: Config): Menu {
  const sections: MenuEntry[][] = [
    ...groupsOf(board, config).map(groupItems),
    hintsOf(board).map((text) => ({ text, style: 'heading' })),
    board.problems.slice(0, MOST_PROBLEMS).flatMap(problemItems),
    board.sessions.length > 0 ? [{ text: WORDS.clearAll, command: ['dismiss', '--all'] }] : [],
  ];
  const entries = sections
    .filter((section) => section.length > 0)
    .flatMap((section): MenuEntry[] => [SEPARATOR, ...section]);
  return { bar: barText(board, config), shortcut: config.MENU_SHORTCUT, entries: entries.slice(1) };
}

function groupItems({ heading, rows, folded }: Group): MenuItem[] {
  return [
    { text: heading, style: 'heading' },
    ...rows.flatMap(rowItems),
    ...(folded ? [{ text: folded.heading, children: folded.rows.flatMap(rowItems) }] : []),
  ];
}

function rowItems({ key, mark, place, status, notes }: Row): MenuItem[] {
  const alternate = { text: `${mark} ${WORDS.dismiss(place)}`, command: ['dismiss', key] };
  return [
    { text: `${mark} ${place} — ${status}`, command: ['focus', key], alternate },
    ...notes.map((text): MenuItem => {
      const shown = clip(text, NOTE_COLUMNS);
      return { text: INDENT + shown, style: 'note', ...(shown !== text && { tooltip: text }) };
    }),
  ];
}

function problemItems({ what, remedy }: Problem): MenuItem[] {
  return [
    { text: `${WARNING} ${clip(oneLine(what), PROBLEM_COLUMNS)}`, style: 'heading' },
    { text: `${INDENT}→ ${oneLine(remedy)}`, style: 'note' },
  ];
}
