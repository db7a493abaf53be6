// One of the lines below a row's status. Its first character is a sign that says what kind of line it is.
import { widthOf } from '../../../core/base/text.ts';
import { CALL_SIGN, clipNote } from '../../../render/notes.ts';
import { element } from './dom.ts';
import { codeNodes } from './text-direction.ts';
import type { FittedText } from './text-fitting.ts';

const CODE_SIGNS = ['$', CALL_SIGN];

export function fittedNote(note: string): FittedText {
  const root = element('span', '');
  const sign = note.charAt(0);
  const wholeColumns = widthOf(note);
  root.dataset.sign = sign;
  return {
    root,
    columns: wholeColumns,
    show(columns) {
      const text = columns < wholeColumns ? clipNote(note, columns) : note;
      if (root.textContent !== text)
        root.replaceChildren(...(CODE_SIGNS.includes(sign) ? codeNodes(text) : [text]));
    },
  };
}
