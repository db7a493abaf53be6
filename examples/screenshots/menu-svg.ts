// An open menu, roughly as macOS would draw it.
import { escapeMarkup } from '../../render/markup.ts';
import type { ParsedMenu, ParsedRow } from '../../test/support/menu-parsers.ts';

const WIDTH = 620;
const MENU_BAR_HEIGHT = 28;
const MARGIN = 20;
const PADDING = 14;
const RIGHT = WIDTH - MARGIN - PADDING;

function text(content: string, x: number, y: number, attributes: string): string {
  return `<text x="${x}" y="${y}" ${attributes}>${escapeMarkup(content)}</text>`;
}

function drawRow(row: ParsedRow, hasSubmenu: boolean, top: number): { svg: string; height: number } {
  if (row.isSeparator) {
    return { svg: `<path d="M${MARGIN + PADDING} ${top + 6}H${RIGHT}" stroke="#46464b"/>`, height: 12 };
  }
  const size = Number(row.params.size ?? 13.5);
  const height = Math.round(size * 1.55);
  const baseline = top + Math.round(size * 1.12);
  const indent = (row.text.length - row.text.trimStart().length) * 3.6;
  const style = `font-size="${size}" fill="${row.argv || row.params.href || hasSubmenu ? '#f2f2f4' : '#a0a0a8'}"`;
  const label = text(row.text.trimStart(), MARGIN + PADDING + indent, baseline, style);
  return {
    svg: label + (hasSubmenu ? text('›', RIGHT, baseline, `${style} text-anchor="end"`) : ''),
    height,
  };
}

export function menuSvg({ bar, rows }: ParsedMenu): string {
  const menuTop = MENU_BAR_HEIGHT + 4;
  let top = menuTop + 6;
  const drawn = rows.flatMap((row, index) => {
    if (row.depth > 0 || row.params.alternate) return [];
    const { svg, height } = drawRow(row, (rows[index + 1]?.depth ?? 0) > 0, top);
    top += height;
    return [svg];
  });
  const height = top + 6 + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}"`,
    ` font-family="-apple-system, 'Segoe UI', 'Helvetica Neue', Arial, sans-serif">`,
    `<rect width="${WIDTH}" height="${height}" rx="8" fill="#3d5274"/>`,
    `<path d="M0 ${MENU_BAR_HEIGHT}V8Q0 0 8 0H${WIDTH - 8}q8 0 8 8V${MENU_BAR_HEIGHT}z" fill="#1f2633"/>`,
    text(bar.text, MARGIN + PADDING, 19, 'font-size="14" fill="#f2f2f4"'),
    `<rect x="${MARGIN}" y="${menuTop}" width="${WIDTH - 2 * MARGIN}" height="${top + 6 - menuTop}" rx="8" fill="#2b2b2f" stroke="#55555b"/>`,
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
