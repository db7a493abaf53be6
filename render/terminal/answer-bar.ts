// The lines below a request in the live board's peek, which say how to answer it.
import { clipMiddle, oneLine, wrap } from '../../core/base/text.ts';
import type { Translate } from '../../core/language/languages.ts';
import { type Choice, isAnswerable, wordsOf } from '../../core/model/answer.ts';
import type { Question } from '../../core/model/request.ts';
import type { Session } from '../../core/model/session.ts';
import { answerButtons } from '../answers.ts';
import { BOLD, type Screen, styledLine } from './styled-line.ts';
import { isLocked, type PeekView } from './watch-view.ts';

export const OWN_WORDS_KEY = 'o';
/** Ends a question of which several options may be chosen, and sends the answers to several questions. */
export const DONE_KEY = 'y';
/** One key for each option that a question can have. */
export const OPTION_KEYS = [...'1234567890-='];

const GAP = '   ';
const OPTION_COLUMNS = 48;

export function answerBar(session: Session, peek: PeekView, say: Translate, screen: Screen): string[] {
  return hintLines(session, peek, say)
    .flatMap((hints) => wrap(hints, GAP, screen.columns))
    .map((line) => styledLine([[line, BOLD]], screen));
}

function hintLines(session: Session, peek: PeekView, say: Translate): string[][] {
  const { answering } = session;
  if (!answering) return [];
  if (isLocked(peek) && answering.verbs.length > 0) return [[`→ ${say('unlockAnswers')}`]];
  const buttons = answerButtons(session, say)
    .filter(({ verb }) => peek.hasShownAll || verb === 'deny')
    .map(({ key, label }) => `${key} ${label}`);
  if (!isAnswerable(answering)) return [[`⏎ ${say('answerInTerminal')}`, ...buttons]];
  if (!peek.hasShownAll) return [[`↑↓ ${say('readToEnd')}`, ...buttons]];
  return answering.verbs.includes('choose') ? questionHints(session, peek, buttons, say) : [buttons];
}

function questionHints(
  { request, answering }: Session,
  { choices = [], ticked = [] }: PeekView,
  buttons: string[],
  say: Translate,
): string[][] {
  const questions = request?.questions ?? [];
  const question = questions[choices.length];
  const back = `← ${say('backHint')}`;
  if (!question)
    return [summaryOf(choices, questions), [`${DONE_KEY} ${say('sendAnswer')}`, back, ...buttons]];
  const options = question.options.map(({ label }, index) => {
    const box = ticked.includes(index) ? '☑ ' : '☐ ';
    return `${OPTION_KEYS[index]} ${question.multiple ? box : ''}${clipMiddle(label, OPTION_COLUMNS)}`;
  });
  const hints = [
    ...options,
    ...(answering?.takesText ? [`${OWN_WORDS_KEY} ${say('ownWords')}`] : []),
    ...(question.multiple ? [`${DONE_KEY} ${say('choicesDone')}`] : []),
    ...(choices.length > 0 ? [back] : []),
    ...buttons,
  ];
  const heading = `${say('questionOf', choices.length + 1, questions.length)} ${question.question}`;
  return questions.length > 1 ? [[heading], hints] : [hints];
}

function summaryOf(choices: Choice[], questions: Question[]): string[] {
  return wordsOf(choices, questions).map((words, index) => `${index + 1}: ${oneLine(words.join(', '))}`);
}
