// What an agent said at the end of a turn, and whether that asks the user something.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { type MarkdownLine, markdownLines, withoutInlineMarks } from '../base/markdown.ts';
import { excerpt } from '../base/text.ts';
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

/**
 * A question mark, and what may follow one: emphasis, a bracket or an emoji. After a quotation mark or a backtick
 * the question is somebody else's, or is code.
 */
const QUESTION_END = /[?？؟﹖⁇⁈][!！*_)）\s\u200d\u2600-\u27bf\ud800-\udfff\ufe0f]{0,16}$/;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|vs|\d))[.!] (?![a-z])|\d\. (?=[A-Z][a-z])|[。！](?=.)/g;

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

function isQuestion(line: MarkdownLine | undefined): line is MarkdownLine {
  return (line?.kind === 'paragraph' || line?.kind === 'item') && QUESTION_END.test(line.text.slice(-20));
}

/** A question still closes the text if only the list of its options follows it. */
function closingQuestion(lines: MarkdownLine[]): string | undefined {
  const line = [lines.findLast(({ kind }) => kind !== 'item'), lines.at(-1)].find(isQuestion);
  if (!line) return undefined;
  const text = withoutInlineMarks({ ...line, text: line.text.slice(-LONGEST_LINE) });
  const lastEnd = [...text.matchAll(SENTENCE_END)].at(-1);
  return lastEnd ? text.slice(lastEnd.index + lastEnd[0].length) : text;
}
