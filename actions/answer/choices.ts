// Reads what the user typed as the answer to a question.
import type { Choice } from '../../core/model/answer.ts';
import { labelsOf, type Question } from '../../core/model/request.ts';

function indexOfNumber(typed: string, { options }: Question): number {
  return /^\d+$/.test(typed) && options[Number(typed) - 1] ? Number(typed) - 1 : -1;
}

/** An option is named by its label or, if no label reads so, by its number. */
function indexOfOption(word: string, question: Question): number {
  const typed = word.trim();
  const labels = labelsOf(question);
  const indexes = [
    labels.indexOf(typed),
    labels.findIndex((label) => label.toLowerCase() === typed.toLowerCase()),
    indexOfNumber(typed, question),
  ];
  return indexes.find((index) => index >= 0) ?? -1;
}

/** The options in a list such as "API, Web, mobile", in which a label may have a comma of its own. */
function optionsInList(parts: string[], question: Question): number[] | undefined {
  const mostParts = Math.max(1, ...labelsOf(question).map((label) => label.split(',').length));
  const options: number[] = [];
  for (let start = 0; start < parts.length;) {
    const indexFor = (count: number): number =>
      indexOfOption(parts.slice(start, start + count).join(','), question);
    let count = Math.min(mostParts, parts.length - start);
    while (count > 0 && indexFor(count) < 0) count--;
    if (count === 0) return undefined;
    options.push(indexFor(count));
    start += count;
  }
  return options;
}

/** A word names an option, or a list of them if several may be chosen. Any other is the user's own text. */
export function choiceOfWords(words: string[], question: Question): Choice {
  const named = words.map((word) => optionsInList(question.multiple ? word.split(',') : [word], question));
  const texts = words.filter((_, index) => !named[index]);
  const options = [...new Set(named.flatMap((indexes) => indexes ?? []))];
  return texts.length > 0 ? { options, text: texts.join(', ') } : { options };
}

/** For a prompt that lists the options with numbers, such as "1, 3". There a number is never a label. */
export function choiceOfNumbers(typed: string, question: Question): Choice {
  const options = typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) => indexOfNumber(word, question));
  return options.includes(-1) ? choiceOfWords([typed], question) : { options: [...new Set(options)] };
}
