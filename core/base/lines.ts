// Shows a text of many lines with nothing hidden, and wraps it with nothing lost.
import { withUnprintablesShown, startWithin, UNPRINTABLE } from './text.ts';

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

/**
 * Matches every character that shows as nothing, and captures those that belong where they are: one joiner or
 * selector in an emoji, or one joiner after a letter of a script that needs them.
 */
function invisiblePattern(): RegExp {
  return /((?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\ufe0f?\u200d(?=\p{Extended_Pictographic})|(?<=\p{Extended_Pictographic})\ufe0f|(?<=[\u0620-\u0dff])[\u200c\u200d])|[\p{Default_Ignorable_Code_Point}\p{Format}\u2800]/gu;
}

/** Stricter than `visibleLines`, for a text that the user may approve. */
export function requestLines(text: string, isCommand: boolean): string[] {
  if (!/[^\n -~]/.test(text)) return visibleLines(text);
  const shown = text.replace(invisiblePattern(), (_, needed?: string) => needed ?? UNPRINTABLE);
  // To a shell, a carriage return ends no line, and only the plain space and the tab end a word.
  return visibleLines(isCommand ? shown.replace(/[^\S\n\t ]/g, UNPRINTABLE) : shown);
}
