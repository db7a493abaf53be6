// Shows a text of many lines with nothing hidden, and wraps it with nothing lost.
import { withUnprintablesShown, startWithin } from './text.ts';

const TAB = '    ';

/** A text's lines, with their indentation. A final line break begins no new line. */
export function visibleLines(text: string): string[] {
  return text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => withUnprintablesShown(line.replaceAll('\t', TAB)));
}

/**
 * Splits a line into parts that fit, and that joined give the line again. A part ends before a space if it can,
 * so that the space stays in view at the start of the next part.
 */
export function splitToFit(line: string, columns: number): string[] {
  const parts: string[] = [];
  let rest = line;
  do {
    const fitting = startWithin(rest, columns);
    const wordEnd = rest.lastIndexOf(' ', fitting.length);
    const endsAtWord = fitting !== rest && wordEnd > fitting.length / 2;
    // A grapheme that is wider than the screen still has to be consumed.
    const part = endsAtWord ? rest.slice(0, wordEnd) : fitting || ([...rest.slice(0, 2)][0] ?? '');
    parts.push(part);
    rest = rest.slice(part.length);
  } while (rest !== '');
  return parts;
}
