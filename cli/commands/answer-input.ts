// Gets the answer for `claudebar answer`: from its words, or after a click from desktop dialogs.
import { choiceOfNumbers, choiceOfWords } from '../../actions/answer/choices.ts';
import { askForText } from '../../actions/dialog.ts';
import { wrongUsage } from '../../core/base/errors.ts';
import type { Translate } from '../../core/language/languages.ts';
import type { Answer, AnswerVerb, Choice } from '../../core/model/answer.ts';
import type { Request } from '../../core/model/request.ts';
import type { System } from '../../core/system/system.ts';

/** `request` is undefined if it is gone, which the attempt to answer then says. */
export function parseAnswer(verb: AnswerVerb, words: string[], request: Request | undefined): Answer {
  if (verb === 'deny') return { verb, reason: words.join(' ').trim() || undefined };
  if (verb !== 'choose') {
    if (words.length > 0) throw wrongUsage(`${verb} takes no further words.`);
    return { verb };
  }
  const questions = request?.questions ?? [];
  const [only] = questions.length === 1 ? questions : [];
  if (only?.multiple && words.length > 0) return { verb, choices: [choiceOfWords(words, only)] };
  if (questions.length > 0 && words.length !== questions.length)
    throw wrongUsage(
      `That request takes one answer for each question, so ${questions.length}, and got ${words.length}`,
      words.length > questions.length ? 'quote an answer of several words' : 'see claudebar answer --help',
    );
  return { verb, choices: questions.map((question, index) => choiceOfWords([words[index] ?? ''], question)) };
}

/** Returns undefined if the user cancels. */
export async function askForAnswer(
  verb: AnswerVerb,
  request: Request | undefined,
  say: Translate,
  system: System,
): Promise<Answer | undefined> {
  if (verb !== 'choose') {
    const reason = request ? await askForText(say('reasonPrompt'), '', system) : '';
    return reason === undefined ? undefined : parseAnswer('deny', [reason], request);
  }
  const questions = request?.questions ?? [];
  // The menu has an item for each option of such a question, so this dialog is for the user's own words.
  if (questions.length === 1 && !questions[0]?.multiple) {
    const text = await askForText(`${say('ownWordsPrompt')}\n${questions[0]?.question}`, '', system);
    return text === undefined ? undefined : { verb, choices: [{ options: [], text }] };
  }
  const choices: Choice[] = [];
  for (const [index, question] of questions.entries()) {
    const prompt = [
      say('questionOf', index + 1, questions.length),
      question.question,
      ...question.options.map(({ label }, option) => `${option + 1}. ${label}`),
      say(question.multiple ? 'numbersPrompt' : 'numberPrompt'),
    ];
    const typed = await askForText(prompt.join('\n'), '', system);
    if (typed === undefined) return undefined;
    choices.push(choiceOfNumbers(typed, question));
  }
  return { verb, choices };
}
