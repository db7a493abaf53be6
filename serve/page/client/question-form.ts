// The form in which a request's questions are answered.
import type { AnswersView, ChoiceView, PageView } from '../../../render/page/view.ts';
import { element, textField } from './dom.ts';

type QuestionView = AnswersView['questions'][number];

interface QuestionPart {
  root: HTMLElement;
  choice: () => ChoiceView;
}

function questionPart(
  { question, options, multiple }: QuestionView,
  name: string,
  ownWords: string | undefined,
): QuestionPart {
  const boxes = options.map(() =>
    Object.assign(element('input', ''), { type: multiple ? 'checkbox' : 'radio', name }),
  );
  const labels = boxes.map((box, index) =>
    element('label', '', box, element('bdi', '', options[index] ?? '')),
  );
  const field = textField(ownWords ?? '');
  // A single choice is either an option or the user's own words.
  if (!multiple) {
    field.addEventListener('input', () => boxes.forEach((box) => (box.checked = false)));
    for (const box of boxes) box.addEventListener('change', () => (field.value = ''));
  }
  return {
    root: element('fieldset', '', element('legend', '', question), ...labels, ...(ownWords ? [field] : [])),
    choice: () => ({
      options: boxes.flatMap(({ checked }, index) => (checked ? index : [])),
      text: field.value.trim() || undefined,
    }),
  };
}

export function questionForm(
  { questions, takesText }: AnswersView,
  words: PageView['words'],
  onSubmit: (choices: ChoiceView[]) => void,
): HTMLElement {
  const parts = questions.map((question, index) =>
    questionPart(question, `question-${index}`, takesText ? words.ownWords : undefined),
  );
  const submit = element('button', 'primary', words.sendAnswer);
  const form = element('form', 'questions', ...parts.map(({ root }) => root), submit);
  const choices = (): ChoiceView[] => parts.map(({ choice }) => choice());
  submit.disabled = true;
  for (const type of ['input', 'change'])
    form.addEventListener(type, () => {
      submit.disabled = choices().some(({ options, text }) => options.length === 0 && !text);
    });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    onSubmit(choices());
  });
  return form;
}
