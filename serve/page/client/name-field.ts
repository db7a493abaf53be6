// The field in which a row is renamed. Return or leaving the field saves the name, and Esc cancels.
import type { RowButtonView } from '../../../render/page/view.ts';
import { element, setLabel } from './dom.ts';
import { isSelectable } from './selection.ts';

const LONGEST_NAME = 100;

type Question = NonNullable<RowButtonView['input']>;

export interface NameField {
  open: (question: Question, save: (name: string) => void) => void;
  /** A locked field stays open with its text, which could not be saved now. */
  setLocked: (isLocked: boolean) => void;
}

/** `main` is the part of the row that gets the focus back. */
export function nameField(row: HTMLElement, main: HTMLElement): NameField {
  const field = element('input', 'rename');
  let asked: { question: Question; save: (name: string) => void } | undefined;

  function close(shouldSave: boolean): void {
    if (shouldSave) asked?.save(field.value);
    asked = undefined;
    field.remove();
  }

  function leave(): void {
    // A row that goes takes the focus with it, and half a name is not what the user chose.
    const isChosen = isSelectable(row) && field.value !== asked?.question.value;
    if (!(isChosen && field.readOnly)) close(isChosen);
  }

  field.maxLength = LONGEST_NAME;
  field.dir = 'auto';
  // This is deferred, because a row that is moved loses the focus for a moment.
  field.addEventListener('blur', () =>
    setTimeout(() => {
      if (asked && field.ownerDocument.activeElement !== field) leave();
    }),
  );
  field.addEventListener('keydown', (event) => {
    event.stopPropagation();
    if (event.isComposing || !['Enter', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter' && field.readOnly) return;
    main.focus();
    close(event.key === 'Enter');
  });

  return {
    open(question, save) {
      if (asked) leave();
      asked = { question, save };
      setLabel(field, question.prompt);
      field.placeholder = question.prompt;
      field.value = question.value;
      row.append(field);
      field.focus();
      field.select();
    },
    setLocked(isLocked) {
      field.readOnly = isLocked;
    },
  };
}
