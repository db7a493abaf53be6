// The controls below a request, which answer it. They are built for one request's id, and send no other.
import type { AnswersView, AnswerView, PageView } from '../../../render/page/view.ts';
import { element, keyButton, textField } from './dom.ts';
import { questionForm } from './question-form.ts';

export interface AnswersListener {
  onAnswer: (request: string, answer: AnswerView) => void;
  goToTerminal: () => void;
  onFieldClosed: () => void;
}

/** What keeps the user from answering for now. */
interface Holds {
  /** Nothing may be pressed: the request is new, an answer is on its way, or the connection is lost. */
  isLocked: boolean;
  /** The end of the request has not been in view, so it can only be denied. */
  isUnread: boolean;
}

export interface AnswersPart {
  root: HTMLElement;
  show: (answers: AnswersView | undefined, words: PageView['words'], hasSecret: boolean) => void;
  hold: (holds: Holds) => void;
}

export function answersPart({ onAnswer, goToTerminal, onFieldClosed }: AnswersListener): AnswersPart {
  const root = element('fieldset', 'answers');
  const unreadHint = element('p', 'hint');
  const approvals = element('fieldset', 'approvals');

  function askForReason(request: string, words: PageView['words'], label: string): void {
    const field = textField(words.reasonPrompt);
    const form = element('form', 'reason', field, element('button', '', label.replace(/…$/, '')));
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      onAnswer(request, { verb: 'deny', reason: field.value.trim() || undefined });
    });
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Escape') return;
      // Esc closes the field, and not the panel around it.
      event.preventDefault();
      form.remove();
      onFieldClosed();
    });
    root.querySelector('.reason')?.remove();
    root.append(form);
    field.focus();
  }

  function controlsFor(answers: AnswersView, words: PageView['words']): HTMLElement[] {
    const { request, buttons, questions } = answers;
    const denials: HTMLElement[] = [];
    approvals.replaceChildren();
    if (questions.length > 0)
      approvals.append(
        questionForm(answers, words, (choices) => onAnswer(request, { verb: 'choose', choices })),
      );
    for (const { verb, asksReason, key, label } of buttons) {
      const button = keyButton(key, label, () =>
        asksReason ? askForReason(request, words, label) : onAnswer(request, { verb }),
      );
      button.classList.toggle('primary', verb === 'allow');
      if (verb === 'deny') denials.push(button);
      else approvals.append(button);
    }
    unreadHint.textContent = answers.isAnswerable ? words.readToEnd : '';
    return [unreadHint, approvals, ...denials];
  }

  // The second click of a double click was aimed at whatever was there before.
  root.addEventListener(
    'click',
    (event) => {
      if (event.detail < 2 || !(event.target as Element).closest('button')) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  return {
    root,
    show(answers, words, hasSecret) {
      root.replaceChildren();
      if (!answers) return;
      if (!answers.isAnswerable || !hasSecret)
        root.append(keyButton('⏎', words.answerInTerminal, goToTerminal));
      if (hasSecret) root.append(...controlsFor(answers, words));
      else if (answers.isAnswerable) root.append(element('p', 'hint', words.openToAnswer));
    },
    hold({ isLocked, isUnread }) {
      root.disabled = isLocked;
      approvals.disabled = isUnread;
      unreadHint.hidden = !isUnread;
    },
  };
}
