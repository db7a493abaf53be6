// Cleans untrusted text, and measures, cuts and wraps text by its width in terminal columns.
import { eastAsianWidth } from 'get-east-asian-width';

const STORED_LENGTH = 300;
const MOST_CODE_UNITS_PER_COLUMN = 4;

/* eslint-disable no-control-regex -- these patterns exist to remove control characters */
const TERMINAL_STYLE = /\x1b\[[0-9;]*m/g;
const BREAKS_AND_CONTROLS = /[\s\x00-\x1f\x7f-\x9f]+/g;
/* eslint-enable no-control-regex */
const DIRECTION_CONTROLS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
const LONE_SURROGATES = /[\ud800-\udfff]/gu;
const ONE_COLUMN_EACH =
  /^[\u0020-\u02ff\u0370-\u0482\u1d00-\u1dbf\u2010-\u2027\u2030-\u205e\u2190-\u22ff\u25a0-\u25fc\u2717\u2727\u276f]*$/;

/** Flattens text to one line, without the control characters that a menu or a terminal would act on. */
export function oneLine(text: string): string {
  return text
    .replace(TERMINAL_STYLE, '')
    .replace(DIRECTION_CONTROLS, '')
    .replace(LONE_SURROGATES, '')
    .replace(BREAKS_AND_CONTROLS, ' ')
    .trim();
}

/** Cleans an agent's text and cuts it for storage, to a little more than any surface shows. Empty is null. */
export function excerpt(text: string | null | undefined): string | null {
  const line = oneLine(text?.trimStart().slice(0, STORED_LENGTH * 8) ?? '');
  return (line.length > STORED_LENGTH ? `${oneLine(line.slice(0, STORED_LENGTH - 1))}…` : line) || null;
}

// The patterns below stay inside their functions, so that Latin text, which is the usual case, never pays for
// loading Unicode properties.

function graphemeWidth(grapheme: string): number {
  if (/^[\p{Mark}\p{Format}]+$/u.test(grapheme)) return 0;
  return /\ufe0f|\p{RI}/u.test(grapheme) ? 2 : eastAsianWidth(grapheme.codePointAt(0) ?? 0);
}

/**
 * Splits text into graphemes: a flag, or a character with its combining marks, skin tone, Hangul vowels or
 * joined emoji. Intl.Segmenter, which string-width uses, takes 16 ms to start: the menu's whole time budget.
 */
function graphemesOf(text: string): string[] {
  return text.match(/\p{RI}{2}|.(?:\u200d\p{ExtPict}?|[\p{Gr_Ext}\p{Mark}\p{EMod}\u1160-\u11ff])*/gsu) ?? [];
}

export function widthOf(text: string): number {
  if (ONE_COLUMN_EACH.test(text)) return text.length;
  return graphemesOf(text).reduce((width, grapheme) => width + graphemeWidth(grapheme), 0);
}

/**
 * Cuts text to a width, between graphemes. Its length is capped too, since zero-width text could otherwise be
 * of any length.
 */
export function clip(text: string, columns: number): string {
  if (columns < 1) return '';
  if (ONE_COLUMN_EACH.test(text)) return text.length > columns ? `${text.slice(0, columns - 1)}…` : text;
  const longest = columns * MOST_CODE_UNITS_PER_COLUMN;
  if (text.length * 2 <= columns || (text.length <= longest && widthOf(text) <= columns)) return text;
  let kept = '';
  let width = 1;
  for (const grapheme of graphemesOf(text)) {
    width += graphemeWidth(grapheme);
    if (width > columns || kept.length + grapheme.length > longest) break;
    kept += grapheme;
  }
  return `${kept}…`;
}

/** Joins parts into lines, breaking only between parts. A part that is wider than a whole line is cut. */
export function wrap(parts: string[], gap: string, columns: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const joined = `${lines.at(-1)}${gap}${part}`;
    if (lines.length > 0 && widthOf(joined) <= columns) lines[lines.length - 1] = joined;
    else lines.push(clip(part, columns));
  }
  return lines;
}
