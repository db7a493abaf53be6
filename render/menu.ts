import type { Board, Problem } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { clip, oneLine } from '../core/text.ts';
import { barText, WARNING } from './bar.ts';
import { commandSections, type Surroundings } from './menu-commands.ts';
import { INDENT, type Menu, type MenuItem, separated } from './menu-item.ts';
import { allRows, type Group, groupsOf, hintsOf, type Row } from './rows.ts';
import { type Say, speaking } from './words.ts';

const NOTE_COLUMNS = 72;
const PROBLEM_COLUMNS = 140;
const MOST_PROBLEMS = 8;

export function menuOf(board: Board, config: Config, surroundings: Surroundings): Menu {
  const say = speaking(board.language);
  const groups = groupsOf(board, config);
  const entries = separated([
    ...groups.map((group) => groupItems(group, say)),
    hintsOf(board).map((text) => ({ text, style: 'heading' })),
    board.problems.slice(0, MOST_PROBLEMS).flatMap(problemItems),
    ...commandSections(allRows(groups), board.dismissed, config, surroundings, say),
  ]);
  return { bar: { text: barText(board, config), shortcut: config.MENU_SHORTCUT }, entries };
}

function groupItems({ heading, rows, folded }: Group, say: Say): MenuItem[] {
  const items = (shown: Row[]): MenuItem[] => shown.flatMap((row) => rowItems(row, say));
  return [
    { text: heading, style: 'heading' },
    ...items(rows),
    ...(folded ? [{ text: folded.heading, children: items(folded.rows) }] : []),
  ];
}

function rowItems({ session: { key }, mark, place, status, notes }: Row, say: Say): MenuItem[] {
  const alternate = { text: `${mark} ${say('dismiss')} ${place}`, command: ['dismiss', key] };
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
