// What an agent said at the end of a turn, and whether that asks the user something.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { type MarkdownLine, markdownLines, withoutInlineMarks } from '../base/markdown.ts';
import { excerpt } from '../base/text.ts';
import { closingQuestion } from './closing-question.ts';
import { wholeText } from './whole-text.ts';

export const lastWordsSchema = lazy(() =>
  z.object({
    /** Without Markdown: the question that the words end in, or else their start. */
    line: z.string(),
    isQuestion: z.boolean(),
    whole: z.object({ text: z.string(), truncated: z.boolean() }),
  }),
);

export type LastWords = z.infer<ReturnType<typeof lastWordsSchema>>;

const START_LENGTH = 280;
/** How much of a line is examined, and the most lines that the start is taken from. */
const LONGEST_LINE = 2000;
const MOST_START_LINES = 12;

export function lastWordsOf(markdown: string | null | undefined): LastWords | undefined {
  const lines = markdownLines(markdown ?? '');
  const question = closingQuestion(lines);
  const line = excerpt(question ?? startOf(lines));
  if (!markdown || !line) return undefined;
  return { line, isQuestion: question !== undefined, whole: wholeText(markdown.trim()) };
}

/** The start of a Markdown text in plain words, with a line break after each of its lines. */
export function plainStartOf(markdown: string): string {
  return startOf(markdownLines(markdown));
}

function startOf(lines: MarkdownLine[]): string {
  const text = lines
    .slice(0, MOST_START_LINES)
    .map((line) => withoutInlineMarks({ ...line, text: line.text.slice(0, LONGEST_LINE) }))
    .join('\n');
  const start = wholeText(text, START_LENGTH);
  return start.truncated || lines.length > MOST_START_LINES ? `${start.text}…` : text;
}
