// One line for a terminal, from spans of text and their styles.
import { clip, widthOf } from '../../core/base/text.ts';

export interface Screen {
  columns: number;
  colour: boolean;
}

export const BOLD = '1';
export const DIM = '2';

export type Span = [text: string, style?: string];

/** Cuts the line to the screen before styling it, so that no escape sequence is ever split. */
export function styledLine(spans: Span[], { columns, colour }: Screen): string {
  let room = columns;
  const last = spans.findLastIndex(([text]) => text !== '');
  return spans
    .map(([text, style], index) => {
      // A span that just fills the line is cut too, or those after it would vanish without a sign.
      const shown = clip(index < last && widthOf(text) === room ? `${text}…` : text, room);
      room = shown === text ? room - widthOf(shown) : 0;
      return colour && style && shown ? `\x1b[${style}m${shown}\x1b[0m` : shown;
    })
    .join('');
}
