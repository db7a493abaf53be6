// A session's whole request or last message for the page, and the id by which the page knows that it is current.
import { hashedKey } from '../../core/base/hashed-key.ts';
import type { Config } from '../../core/config/settings.ts';
import type { Translate } from '../../core/language/languages.ts';
import { isAnswerable } from '../../core/model/answer.ts';
import { labelsOf } from '../../core/model/request.ts';
import type { Session } from '../../core/model/session.ts';
import { answerButtons } from '../answers.ts';
import { fullTextOf, hasFullText } from '../full-text.ts';
import type { AnswersView, FullTextView } from './view.ts';

export function fullTextIdOf(session: Session, config: Config): string | null {
  if (!hasFullText(session, config)) return null;
  const { request, fullMessage, detail, message, answering } = session;
  const text = (request ?? fullMessage)?.text ?? detail ?? message;
  return hashedKey('text', `${request?.id ?? ''} ${answering?.verbs.join() ?? ''} ${text ?? ''}`);
}

export function fullTextView(session: Session, config: Config, say: Translate): FullTextView | undefined {
  const id = fullTextIdOf(session, config);
  return id ? { id, lines: fullTextOf(session, config, say), answers: answersView(session, say) } : undefined;
}

function answersView(session: Session, say: Translate): AnswersView | undefined {
  const { request, answering } = session;
  if (!answering) return undefined;
  const questions = (answering.verbs.includes('choose') && request?.questions) || [];
  return {
    request: request?.id ?? '',
    isAnswerable: isAnswerable(answering),
    buttons: answerButtons(session, say),
    questions: questions.map((one) => ({
      question: one.question,
      options: labelsOf(one),
      multiple: one.multiple,
    })),
    takesText: answering.takesText,
  };
}
