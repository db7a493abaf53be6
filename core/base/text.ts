// Cleans untrusted text, and measures, cuts and wraps text by its width in terminal columns.
import { eastAsianWidth } from 'get-east-asian-width';

export const LINE_BREAK = '↵';
export const UNPRINTABLE = '\ufffd';

const STORED_LENGTH = 300;
const STORED_END_LENGTH = 120;
/** How much of each end of a text is cleaned. A pattern can overflow the stack on megabytes of one character. */
const CLEANED_END_LENGTH = 65_536;
const MOST_CODE_UNITS_PER_COLUMN = 4;

/* eslint-disable no-control-regex, no-misleading-character-class -- these patterns look for such characters */
const BREAK = /[\n\v\f\r\x85\u2028\u2029]/;
/** Any white space but a single plain space, which needs no work. */
const WHITE_SPACE = /[\s\x85]{2,}|[^\S ]|\x85/g;
// A shell starts a comment only at a # that begins a word, so cleaning must not make one seem to.
const TERMINAL_STYLE = /\x1b\[(?:\d+(?:;\d+)*)?m(?!#)/g;
const FALSE_SPACE = /[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000\ufeff](?=#)/g;
/** These show as line breaks, but a shell takes them for part of a word. */
const FALSE_BREAK = /[\v\f\r\x85\u2028\u2029](?=#)/g;
/** Control characters, those that change the direction of text, and lone surrogates. */
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+/gu;
/** Characters with no width. Emoji and many scripts need them, but after ASCII they only hide something. */
const INVISIBLE =
  /(?<![^ -~])(?!\ufe0f\u20e3)[\xad\u034f\u115f\u1160\u180b-\u180f\u200b-\u200d\u2060-\u206f\u3164\ufe00-\ufe0f\uffa0\u{e0000}-\u{e0fff}]+/gu;
/* eslint-enable no-control-regex, no-misleading-character-class */
/** Most text is plain ASCII with single spaces, and never pays for the patterns above. */
const NEEDS_CLEANING = /[^ -~]| {2}|^ | $/;
const ONE_COLUMN_EACH =
  /^[\u0020-\u02ff\u0370-\u0482\u1d00-\u1dbf\u2010-\u2027\u2030-\u205e\u2190-\u22ff\u25a0-\u25fc\u2717\u2727\u276f]*$/;

/**
 * Puts text on one line that no menu or terminal would act on, and that still means the same: a line break
 * shows as ↵, and a character that cannot be shown as U+FFFD.
 */
export function oneLine(text: string): string {
  if (!NEEDS_CLEANING.test(text)) return text;
  return (
    withinLimit(text.trim())
      .replace(TERMINAL_STYLE, '')
      .replace(FALSE_SPACE, UNPRINTABLE)
      .replace(FALSE_BREAK, `\n${UNPRINTABLE}`)
      .trim()
      // A backslash continues a command only if it touches the line break, so no space is put between them.
      .replaceAll('\\\n', `\\${LINE_BREAK} `)
      .replace(WHITE_SPACE, (space) => (BREAK.test(space) ? ` ${LINE_BREAK} ` : ' '))
      .replace(CONTROLS, UNPRINTABLE)
      .replace(INVISIBLE, UNPRINTABLE)
      .trim()
  );
}

/** Replaces each character that cannot be shown, and unlike `oneLine` leaves the line's spaces as they are. */
export function withUnprintablesShown(line: string): string {
  if (!/[^ -~]/.test(line)) return line;
  return line
    .replace(FALSE_SPACE, UNPRINTABLE)
    .replace(/[\u2028\u2029\ufeff]/g, UNPRINTABLE)
    .replace(CONTROLS, UNPRINTABLE)
    .replace(INVISIBLE, UNPRINTABLE);
}

function withinLimit(text: string): string {
  if (text.length <= 2 * CLEANED_END_LENGTH) return text;
  const removed = text.slice(CLEANED_END_LENGTH, -CLEANED_END_LENGTH);
  const gap = gapFor(BREAK.test(removed) ? LINE_BREAK : removed);
  return text.slice(0, CLEANED_END_LENGTH) + gap + text.slice(-CLEANED_END_LENGTH);
}

/** The sign for a cut in the middle. It shows a line break that was cut, since that may end a comment. */
function gapFor(removed: string): string {
  return removed.includes(LINE_BREAK) ? `…${LINE_BREAK}…` : '…';
}

/**
 * Cleans an agent's text and cuts it for storage, to a little more than any surface shows. A long text loses
 * its middle, because the end of a command matters as much as its start. Empty is null. An excerpt of an
 * excerpt is the same, so a receiver may clean what it is sent.
 */
export function excerpt(text: string | null | undefined): string | null {
  const line = oneLine(text ?? '');
  if (line.length <= STORED_LENGTH) return line || null;
  const longestStart = STORED_LENGTH - STORED_END_LENGTH - gapFor(LINE_BREAK).length;
  // Neither part may keep half of a surrogate pair.
  const start = line.slice(0, longestStart).replace(/[\ud800-\udbff]$/, '');
  const end = line.slice(-STORED_END_LENGTH).replace(/^[\udc00-\udfff]/, '');
  return oneLine(start + gapFor(line.slice(start.length, -end.length)) + end);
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
  return (
    text.match(
      /\p{RI}{2}|.(?:\u200d\p{Extended_Pictographic}?|[\p{Gr_Ext}\p{Mark}\p{Emoji_Modifier}\u1160-\u11ff])*/gsu,
    ) ?? []
  );
}

export function widthOf(text: string): number {
  if (ONE_COLUMN_EACH.test(text)) return text.length;
  return graphemesOf(text).reduce((width, grapheme) => width + graphemeWidth(grapheme), 0);
}

/** Text also has to be short to fit, since zero-width text could otherwise be of any length. */
function fits(text: string, columns: number): boolean {
  if (text.length * 2 <= columns) return true;
  return text.length <= columns * MOST_CODE_UNITS_PER_COLUMN && widthOf(text) <= columns;
}

/** As much of the text's start, or of its end, as fits. It is cut between graphemes. */
function partWithin(text: string, columns: number, side: 'start' | 'end'): string {
  if (ONE_COLUMN_EACH.test(text))
    return side === 'start' ? text.slice(0, columns) : text.slice(Math.max(0, text.length - columns));
  const graphemes = graphemesOf(text);
  const longest = (columns + 1) * MOST_CODE_UNITS_PER_COLUMN;
  let kept = '';
  let width = 0;
  for (const grapheme of side === 'start' ? graphemes : graphemes.reverse()) {
    width += graphemeWidth(grapheme);
    if (width > columns || kept.length + grapheme.length > longest) break;
    kept = side === 'start' ? kept + grapheme : grapheme + kept;
  }
  return kept;
}

/** As much of the text's start as fits, with no sign of the cut. */
export function startWithin(text: string, columns: number): string {
  // Only the part that could fit is measured, so that wrapping a long line takes linear time.
  return partWithin(text.slice(0, (columns + 2) * MOST_CODE_UNITS_PER_COLUMN), columns, 'start');
}

/** Cuts text to a width, and keeps its start. */
export function clip(text: string, columns: number): string {
  if (columns < 1) return '';
  return fits(text, columns) ? text : `${partWithin(text, columns - 1, 'start')}…`;
}

/** Cuts text to a width, and keeps its end. */
export function clipStart(text: string, columns: number): string {
  if (columns < 1) return '';
  return fits(text, columns) ? text : `…${partWithin(text, columns - 1, 'end')}`;
}

/** Cuts text to a width, and keeps both its start and its end. */
export function clipMiddle(text: string, columns: number): string {
  const room = columns - gapFor(text).length;
  if (room < 2 || fits(text, columns)) return clip(text, columns);
  const start = partWithin(text, Math.floor(room / 2), 'start');
  const rest = text.slice(start.length);
  const end = partWithin(rest, room - widthOf(start), 'end');
  const removed = rest.slice(0, rest.length - end.length);
  return removed ? start + gapFor(removed) + end : text;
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

/** Joins the parts that are there: any that is false, null or empty is left out. */
export function joined(gap: string, parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(gap);
}
