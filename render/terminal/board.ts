// The board as lines of text, for `claudebar status`, the live board and Waybar's tooltip.
import { oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { translator } from '../../core/language/languages.ts';
import type { Board } from '../../core/model/board.ts';
import type { Session } from '../../core/model/session.ts';
import { endedGroups, groupsWithEnded } from '../ended.ts';
import { menuBarText } from '../menu-bar-text.ts';
import { CELLS, type Level, meterRows } from '../meters.ts';
import { allRows, type BoardRow, hintsOf, type RowGroup } from '../rows.ts';
import { compactRows, fullRows, type RowLayout } from './row-lines.ts';
import { DIM, type Screen, type Span, styledLine } from './styled-line.ts';

interface Layout extends RowLayout {
  /** The columns to leave free for what the caller puts before each line of a row. */
  margin?: number;
  /** Each session gets one line, and there are no headings or meters. */
  isCompact?: boolean;
}

export interface Line {
  text: string;
  /** The session that the line is about. */
  session?: Session;
}

const LEVEL_COLOURS: Record<Level, string> = { normal: '32', amber: '33', red: '31', stale: DIM };

function rowSections(groups: RowGroup[], layout: Layout): Line[][] {
  const inMargin = { ...layout, columns: layout.columns - (layout.margin ?? 0) };
  const rows = allRows(groups);
  // The two kinds are fitted apart, so that an ended session never changes what a live one is called.
  const drawerFor = (hasEnded: boolean): ((row: BoardRow) => Span[][]) =>
    (layout.isCompact ? compactRows : fullRows)(
      rows.filter(({ session }) => Boolean(session.ended) === hasEnded),
      inMargin,
    );
  const [drawLive, drawEnded] = [drawerFor(false), drawerFor(true)];
  const rowLines = (row: BoardRow): Line[] =>
    (row.session.ended ? drawEnded : drawLive)(row).map((spans) => ({
      text: styledLine(spans, inMargin),
      session: row.session,
    }));
  if (layout.isCompact) return [rows.flatMap(rowLines)];
  const section = (group: Pick<RowGroup, 'heading' | 'rows'>): Line[] => [
    { text: styledLine([[group.heading, DIM]], layout) },
    ...group.rows.flatMap(rowLines),
  ];
  return groups.map((group) => [
    ...(group.heading ? section(group) : []),
    ...(group.folded ? section(group.folded) : []),
  ]);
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
export function boardLines(board: Board, groups: RowGroup[], layout: Layout): Line[] {
  const rows = rowSections(groups, layout);
  const hints = hintsOf(board).map((text) => ({ text }));
  const sections = [
    ...(board.sessions.length > 0 ? [...rows, hints] : [hints, ...rows]),
    layout.isCompact ? [] : usageLines(board, layout),
    board.problems.map(({ what, remedy }) => ({ text: oneLine(`Problem: ${what}. ${remedy}.`) })),
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? [{ text: '' }, ...lines] : [])).slice(1);
}

export function renderTerminal(board: Board, config: Config, screen: Screen): string {
  const lines = boardLines(board, groupsWithEnded(board, config), { ...screen, keys: true }).map(
    ({ text }) => text,
  );
  return [menuBarText(board, config), '', ...lines, ''].join('\n');
}

/** Every session that can be resumed, with its key. */
export function renderEnded(board: Board, config: Config, screen: Screen): string {
  const sections = rowSections(endedGroups(board, config, Infinity), { ...screen, keys: true });
  return sections.map((lines) => lines.map(({ text }) => `${text}\n`).join('')).join('\n');
}
