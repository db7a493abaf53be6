import { clip, oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Board, Problem } from '../../core/model/session.ts';
import { menuBarText, WARNING } from '../menu-bar-text.ts';
import { CELLS, type Level, meterRows } from '../meters.ts';
import { allRows, type BoardRow, groupsOf, hintsOf, type RowGroup } from '../rows.ts';
import { type Translate, translator } from '../words.ts';
import { commandSections, type MenuExtras } from './commands.ts';
import { INDENT, type Menu, type MenuItem, separated } from './item.ts';

const NOTE_COLUMNS = 72;
const PROBLEM_COLUMNS = 140;
const MOST_PROBLEMS = 8;
// The colour is in the characters, since a coloured row would be a stop for ↑ and ↓.
const SQUARES: Record<Level, string> = { normal: '🟩', amber: '🟧', red: '🟥', stale: '⬛' };
const EMPTY_SQUARE = '⬜';

export function menuOf(board: Board, config: Config, extras: MenuExtras, image?: string): Menu {
  const say = translator(board.language);
  const groups = groupsOf(board, config);
  const entries = separated([
    ...groups.map((group) => groupItems(group, say)),
    hintsOf(board).map((text) => ({ text, style: 'heading' })),
    usageItems(board, say),
    board.problems.slice(0, MOST_PROBLEMS).flatMap(problemItems),
    ...commandSections(allRows(groups), board.dismissed, config, extras, say),
  ]);
  const besideImage = board.problems.length > 0 ? WARNING : '';
  const text = image ? besideImage : menuBarText(board, config);
  return { bar: { text, image, shortcut: config.MENU_SHORTCUT }, entries };
}

function groupItems({ heading, rows, folded }: RowGroup, say: Translate): MenuItem[] {
  const items = (shown: BoardRow[]): MenuItem[] => shown.flatMap((row) => rowItems(row, say));
  return [
    { text: heading, style: 'heading' },
    ...items(rows),
    ...(folded ? [{ text: folded.heading, children: items(folded.rows) }] : []),
  ];
}

function rowItems(
  { session: { key }, mark, place, status, model, notes }: BoardRow,
  say: Translate,
): MenuItem[] {
  const alternate = { text: `${mark} ${say('dismiss')} ${place}`, command: ['dismiss', key] };
  return [
    { text: `${mark} ${place} — ${status}${model ? ` · ${model}` : ''}`, command: ['focus', key], alternate },
    ...notes.map((text): MenuItem => {
      const shown = clip(text, NOTE_COLUMNS);
      return { text: INDENT + shown, style: 'note', ...(shown !== text && { tooltip: text }) };
    }),
  ];
}

function usageItems(board: Board, say: Translate): MenuItem[] {
  const rows = meterRows(board).map(({ level, filled, text }): MenuItem => {
    return {
      text: `${SQUARES[level].repeat(filled)}${EMPTY_SQUARE.repeat(CELLS - filled)} ${text}`,
      style: 'note',
    };
  });
  return rows.length > 0 ? [{ text: say('usageGroup'), style: 'heading' }, ...rows] : [];
}

function problemItems({ what, remedy }: Problem): MenuItem[] {
  return [
    { text: `${WARNING} ${clip(oneLine(what), PROBLEM_COLUMNS)}`, style: 'heading' },
    { text: `${INDENT}→ ${oneLine(remedy)}`, style: 'note' },
  ];
}
