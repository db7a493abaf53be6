// Draws a whole request or last message. It knows nothing of the panel around it, or of where the lines came from.
import type { FullTextView } from '../../../render/page/view.ts';
import { element, setText } from './dom.ts';
import { codeNodes } from './text-direction.ts';

/** The padding below the last line need not be in view. */
const END_SLACK_PX = 10;

export interface FullTextPart {
  root: HTMLElement;
  /** The part that scrolls. */
  scroller: HTMLElement;
  show: (lines: FullTextView['lines']) => void;
  isEndInView: () => boolean;
}

function lineElement({ text, style }: FullTextView['lines'][number]): HTMLElement {
  const isCode = style !== 'prose' && style !== 'caption';
  return element('div', style, ...(isCode ? codeNodes(text) : [text]));
}

export function fullTextPart(): FullTextPart {
  const scroller = element('div', 'lines');
  // The warning that the text is cut does not scroll, so that it is seen without reading to the end.
  const warning = element('p', 'warning');
  scroller.tabIndex = 0;
  return {
    root: element('div', 'full-text', scroller, warning),
    scroller,
    isEndInView: () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight <= END_SLACK_PX,
    show(lines) {
      scroller.replaceChildren();
      for (const line of lines) if (line.style !== 'warning') scroller.append(lineElement(line));
      scroller.scrollTop = 0;
      setText(warning, lines.find(({ style }) => style === 'warning')?.text ?? '');
    },
  };
}
