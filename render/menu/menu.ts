// Builds the menu's tree of items from a board.
import { clip, oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { type Translate, translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { Problem } from '../../core/model/problem.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { CELLS, type MeterRow, meterRows } from '../meters.ts';
import { PROBLEM_SIGN } from '../problem-sign.ts';
import { allRows, groupsOf, hintsOf, type RowGroup } from '../rows.ts';
import { commandSections, type MenuExtras } from './commands.ts';
import { endedItems } from './ended-items.ts';
import type { MenuFeatures } from './features.ts';
import { INDENT, type Menu, type MenuImage, type MenuItem, separated } from './item.ts';
import { sessionItemsAmong } from './session-items.ts';

const PROBLEM_COLUMNS = 140;
const MOST_PROBLEMS = 8;

export function menuOf(board: Board, config: Config, extras: MenuExtras, features: MenuFeatures): Menu {
  const say = translator(board.language);
  const groups = groupsOf(board, config);
  const rows = allRows(groups);
  const { bar: image, meters: meterImages } = extras.images;
  const itemsFor = sessionItemsAmong(rows, extras.offers, config, say);
  const entries = separated([
    ...groups.map((group) => groupItems(group, itemsFor)),
    hintsOf(board).map((text) => ({ text, style: 'heading' })),
    endedItems(board, config, extras.offers, say),
    usageItems(board, meterImages, say),
    board.problems.slice(0, MOST_PROBLEMS).flatMap(problemItems),
    ...commandSections(rows, config, extras, features, say),
  ]);
  const besideImage = board.problems.length > 0 ? PROBLEM_SIGN : '';
  const text = image ? besideImage : barText(board, config, extras.lit);
  return { bar: { text, image, shortcut: config.MENU_SHORTCUT }, entries };
}

/** Beside separate lights, the main item counts the sessions that have none. Its menu still lists them all. */
function barText(board: Board, config: Config, lit: string[] | undefined): string {
  if (!lit) return menuBarText(board, config);
  const sessions = board.sessions.filter(({ key }) => !lit.includes(key));
  return menuBarText({ ...board, sessions }, { ...config, BAR_STYLE: 'detailed' });
}

function groupItems(
  { heading, rows, folded }: RowGroup,
  itemsFor: ReturnType<typeof sessionItemsAmong>,
): MenuItem[] {
  return [
    { text: heading, style: 'heading' },
    ...rows.flatMap((row) => itemsFor(row)),
    ...(folded
      ? [{ text: folded.heading, children: folded.rows.flatMap((row) => itemsFor(row, { isFolded: true })) }]
      : []),
  ];
}

function usageItems(board: Board, images: MenuImage[] | undefined, say: Translate): MenuItem[] {
  const rows = meterRows(board).map((row, index): MenuItem => {
    const image = images?.[index];
    return { text: image ? row.text : plainMeter(row), image, style: 'note' };
  });
  return rows.length > 0 ? [{ text: say('usageGroup'), style: 'heading' }, ...rows] : [];
}

/** A sign stands in for the red, since ↑ and ↓ would stop on a row that had a `color`. */
function plainMeter({ level, filled, text }: MeterRow): string {
  return `${'▰'.repeat(filled).padEnd(CELLS, '▱')} ${text}${level === 'red' ? ' ❗' : ''}`;
}

function problemItems({ what, remedy }: Problem): MenuItem[] {
  return [
    { text: `${PROBLEM_SIGN} ${clip(oneLine(what), PROBLEM_COLUMNS)}`, style: 'heading' },
    { text: `${INDENT}→ ${oneLine(remedy)}`, style: 'note' },
  ];
}
