// The items below a request in its submenu. Each click carries the request's id, so a menu that was drawn earlier
// cannot answer what is being asked now.
import { clip } from '../../core/base/text.ts';
import type { Translate } from '../../core/language/languages.ts';
import { isAnswerable } from '../../core/model/answer.ts';
import type { Question } from '../../core/model/request.ts';
import type { Session } from '../../core/model/session.ts';
import { answerButtons } from '../answers.ts';
import type { MenuItem } from './item.ts';

const OPTION_COLUMNS = 72;

/** `isWhole` is false if the submenu has no room for all of the request. */
export function answerItems(session: Session, isWhole: boolean, say: Translate): MenuItem[] {
  const { request, answering, key } = session;
  if (!request || !answering) return [];
  const click = (...words: string[]): string[] => ['answer', request.id, ...words, '--from-menu'];
  const canChoose = isWhole && answering.verbs.includes('choose');
  const buttons = answerButtons(session, say).filter(({ verb }) => isWhole || verb === 'deny');
  const inTerminal = { text: say('answerInTerminal'), command: ['focus', key] };
  return [
    ...(canChoose ? choiceItems(request.questions ?? [], answering.takesText, click, say) : []),
    ...(isWhole && isAnswerable(answering) ? [] : [inTerminal]),
    ...buttons.map(({ verb, asksReason, label }) => ({
      text: label,
      command: asksReason ? click(verb, '--ask') : click(verb),
    })),
  ];
}

/** A menu closes at the first click, so an answer of several parts is asked for in a dialog. */
function choiceItems(
  [question, ...others]: Question[],
  takesText: boolean,
  click: (...words: string[]) => string[],
  say: Translate,
): MenuItem[] {
  const inDialog = click('choose', '--ask');
  if (!question || question.multiple || others.length > 0)
    return [{ text: say('answerInDialog'), command: inDialog }];
  const options = question.options.map(({ label }, index) => ({
    text: say('chooseOption', clip(label, OPTION_COLUMNS)),
    command: click('choose', '--option', String(index + 1)),
  }));
  return takesText ? [...options, { text: say('ownWords'), command: inDialog }] : options;
}
