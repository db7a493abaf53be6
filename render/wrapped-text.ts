// Wraps a session's full text for a surface that has columns: a terminal or a menu.
import { splitToFit } from '../core/base/lines.ts';
import type { FullTextLine } from './full-text.ts';

/** A margin keeps the text from posing as one of our own lines, and tells a real line break from a wrap. */
const MARGINS: Record<FullTextLine['style'], { first: string; continued: string }> = {
  caption: { first: '# ', continued: '#' },
  warning: { first: '… ', continued: ' ' },
  prose: { first: '│ ', continued: '│' },
  code: { first: '│ ', continued: '↪' },
  added: { first: '│ ', continued: '↪' },
  removed: { first: '│ ', continued: '↪' },
};
const MARGIN_COLUMNS = 2;

export function wrappedText(lines: FullTextLine[], columns: number): FullTextLine[] {
  return lines.flatMap(({ text, style }) => {
    const { first, continued } = MARGINS[style];
    return splitToFit(text, columns - MARGIN_COLUMNS).map((part, index) => ({
      text: (index === 0 ? first : continued) + part,
      style,
    }));
  });
}
