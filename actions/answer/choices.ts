// Reads what the user typed as the answer to a question.
import type { Choice } from '../../core/model/answer.ts';
import type { Question } from '../../core/model/request.ts';

function indexOfLabel(typed: string, { options }: Question): number {
  const exact = options.findIndex(({ label }) => label === typed.trim());
  return exact >= 0
    ? exact
    : options.findIndex(({ label }) => label.toLowerCase() === typed.trim().toLowerCase());
}

/** The options in a list such as "API, Web, mobile", in which a label may have a comma of its own. */
function optionsInList(parts: string[], question: Question): number[] | undefined {
  if (parts.length === 0) return [];
  for (let count = parts.length; count > 0; count--) {
    const index = indexOfLabel(parts.slice(0, count).join(','), question);
    if (index < 0) continue;
    const rest = optionsInList(parts.slice(count), question);
    return rest && [index, ...rest];
  }
  return undefined;
}

/** A word is an option's label, or a list of them if several may be chosen. Any other is the user's own text. */
export function choiceOfWords(words: string[], question: Question): Choice {
  const named = words.map((word) => optionsInList(question.multiple ? word.split(',') : [word], question));
  const texts = words.filter((_, index) => !named[index]);
  const options = [...new Set(named.flatMap((indexes) => indexes ?? []))];
  return texts.length > 0 ? { options, text: texts.join(', ') } : { options };
}

/** For a prompt that lists the options with numbers, such as "1, 3". */
export function choiceOfNumbers(typed: string, question: Question): Choice {
  const options = typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) => (/^\d+$/.test(word) ? Number(word) - 1 : -1));
  const areOptions = options.every((index) => question.options[index]);
  return areOptions ? { options: [...new Set(options)] } : choiceOfWords([typed], question);
}
