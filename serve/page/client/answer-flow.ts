// Answering in the details panel: when its controls are free, the sending of an answer, and what became of that.
import { type AnswersView, type AnswerView, type PageView, REASON_KEY } from '../../../render/page/view.ts';
import { answersPart } from './answers.ts';
import { sendAnswer } from './connection.ts';
import { element, keyButton, setText } from './dom.ts';
import type { FullTextPart } from './full-text.ts';
import { readSecret } from './secret.ts';
import { guardTyping } from './typing-guard.ts';

export interface AnswerFlowListener {
  /** The name of the session in the panel. */
  place: () => string;
  goToTerminal: () => void;
  onUnlock: () => void;
  onChange: () => void;
  /** Gets the outcome of an answer if the panel was closed meanwhile. */
  onNotice: (text: string, place: string) => void;
}

export interface AnswerFlow {
  parts: Record<'outcome' | 'unlock' | 'dropping' | 'controls', HTMLElement>;
  /** The request that has just been answered. The panel clears this when it has another to show. */
  answeredId: string | undefined;
  show: (answers: AnswersView | undefined) => void;
  /** `isOpened` is false for a text that the user has neither opened nor unlocked. */
  update: (words: PageView['words'], panel: { isOpened: boolean; isLost: boolean }) => void;
  reset: () => void;
  /** Whether the key is part of a text that has no field. */
  drops: (event: KeyboardEvent) => boolean;
}

export function openAnswerFlow(
  panel: HTMLDialogElement,
  text: FullTextPart,
  listener: AnswerFlowListener,
): AnswerFlow {
  const focusText = (): void => text.scroller.focus();
  const outcome = element('p', 'outcome');
  const dropping = element('p', 'warning');
  const unlock = keyButton('→', '', () => {
    outcome.replaceChildren();
    focusText();
    listener.onUnlock();
  });
  const controls = answersPart({
    onAnswer: (request, answer) => void send(request, answer),
    goToTerminal: listener.goToTerminal,
    onFieldClosed: focusText,
  });
  let words: PageView['words'] | undefined;
  let shown: AnswersView | undefined;
  let hasShownEnd = false;
  let isSending = false;
  outcome.role = 'status';

  async function send(request: string, answer: AnswerView): Promise<void> {
    const place = listener.place();
    isSending = true;
    focusText();
    listener.onChange();
    const lostAnswer = { ok: false, message: words?.answerUnconfirmed ?? '' };
    const { ok, message } = await sendAnswer(request, answer, readSecret() ?? '').catch(() => lostAnswer);
    isSending = false;
    if (!panel.open) return listener.onNotice(message, place);
    outcome.replaceChildren(element('bdi', '', place), `: ${message}`);
    outcome.classList.toggle('failed', !ok);
    if (ok) flow.answeredId = request;
    listener.onChange();
  }

  const flow: AnswerFlow = {
    parts: { outcome, unlock, dropping, controls: controls.root },
    answeredId: undefined,
    show(answers) {
      shown = answers;
      hasShownEnd = false;
      if (controls.root.contains(panel.ownerDocument.activeElement)) focusText();
      if (words) controls.show(answers, words, readSecret() !== undefined);
    },
    update(latestWords, { isOpened, isLost }) {
      words = latestWords;
      const takesAnswers = Boolean(readSecret() && (shown?.isAnswerable || shown?.buttons.length));
      const isBusy = isSending || isLost || flow.answeredId !== undefined;
      setText(unlock.firstChild as Node, words.unlockAnswers);
      unlock.hidden = !takesAnswers || isOpened || isBusy;
      // A form repeats its questions, so their text need not be scrolled.
      hasShownEnd ||= shown !== undefined && (shown.questions.length > 0 || text.isEndInView());
      controls.hold({ isLocked: isBusy || !unlock.hidden, isUnread: !hasShownEnd });
    },
    reset() {
      flow.answeredId = undefined;
      outcome.replaceChildren();
    },
    drops: guardTyping(
      panel,
      () => (readSecret() ? REASON_KEY : undefined),
      (isDropping) => setText(dropping, (isDropping && words?.textIsDropped) || ''),
    ),
  };
  return flow;
}
