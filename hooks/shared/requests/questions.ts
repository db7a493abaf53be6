// The questions of an agent's question tool. Agents give them nearly the same shape, so one schema takes all.
import * as z from 'zod/mini';
import { lazy } from '../../../core/base/lazy.ts';
import { lenient } from '../../../core/base/lenient.ts';
import { excerpt, joined } from '../../../core/base/text.ts';
import type { Ask } from '../../../core/model/events.ts';
import { MOST_OPTIONS, MOST_QUESTIONS, type Question } from '../../../core/model/request.ts';
import { textRequest } from './content.ts';

const questionsSchema = lazy(() => {
  const text = lenient(z.string());
  const flag = lenient(z.boolean());
  const option = z.union([z.string(), z.object({ label: z.string(), description: text })]);
  const options = lenient(z.array(option));
  return z.array(
    z.object({ question: text, title: text, header: text, options, multiSelect: flag, multiple: flag }),
  );
});

function parseQuestions(given: unknown): Question[] {
  const parsed = questionsSchema().safeParse(given).data ?? [];
  return parsed.map(({ question, title, header, options = [], multiSelect, multiple }) => ({
    question: question ?? title ?? '',
    header: header ?? null,
    options: options.map((option) =>
      typeof option === 'string'
        ? { label: option, description: null }
        : { label: option.label, description: option.description ?? null },
    ),
    multiple: multiSelect ?? multiple ?? false,
  }));
}

/** Boxes mark the options of which several may be chosen, and circles those of which one is. */
function questionText({ question, options, multiple }: Question): string {
  const lines = options.map(
    ({ label, description }) => `  ${multiple ? '☐' : '○'} ${joined(' — ', [label, description])}`,
  );
  return [question, ...lines].join('\n');
}

function shortened({ question, header, options, multiple }: Question): Question {
  return {
    question: excerpt(question) ?? '',
    header: excerpt(header),
    options: options
      .slice(0, MOST_OPTIONS)
      .map(({ label, description }) => ({ label: excerpt(label) ?? '', description: excerpt(description) })),
    multiple,
  };
}

/** `given` is the tool's list of questions, as the agent has it. */
export function askQuestions(call: string, given: unknown): Ask {
  const questions = parseQuestions(given);
  const detail = excerpt(questions.map(({ question }) => question).join(' '));
  if (!detail) return { reason: 'question', call, detail };
  const request = {
    ...textRequest('question', questions.map(questionText).join('\n\n')),
    questions: questions.slice(0, MOST_QUESTIONS).map(shortened),
  };
  return { reason: 'question', call, detail, request };
}

/** The questions with their uncut text, which an answer needs. Undefined if a request could not list them all. */
export function exactQuestions(given: unknown): Question[] | undefined {
  const questions = parseQuestions(given);
  const fits =
    questions.length <= MOST_QUESTIONS && questions.every(({ options }) => options.length <= MOST_OPTIONS);
  return fits && questions.length > 0 ? questions : undefined;
}
