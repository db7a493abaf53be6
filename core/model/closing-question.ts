// Finds the question that an agent's reply ends in.
import { type MarkdownLine, withoutInlineMarks } from '../base/markdown.ts';

/** How much of a line is examined. */
const LONGEST_LINE = 2000;
const LONGEST_ASIDE = 200;
const MOST_QUESTIONS = 8;

/**
 * A question mark, and what may follow one: emphasis, a bracket or an emoji. After a quotation mark or a backtick
 * the question is somebody else's, or is code.
 */
// eslint-disable-next-line no-misleading-character-class -- \p{Emoji} takes a hook a millisecond to compile
const QUESTION_END = /[?？؟﹖⁇⁈][!！*_)）\s\u200d\u2600-\u27bf\ufe0f\ud800-\udfff]{0,16}$/;
const QUESTION_MARK = /[?？؟﹖⁇⁈]/;
const LAST_QUESTION_MARK = /[?？؟][*_]{0,2}(?=[^?？؟]*$)/;
/** A remark that leaves a question open: one in brackets or italics, or a request for the answer. */
const ASIDE =
  /^(?:[(（[].*[)）\]][.。]?$|([*_])[^*_]+\1$|(?:(?:just|please) )?(?:let me know|tell me|say|reply)\b)/i;
/** A paragraph that describes one choice: "Option A: …", or "**Keep it:** …". */
const OPTION = /^(?:(?:\*\*)?(?:option|approach|方案|选项|opção) ?\w\b|\*\*[^*]+(?::\*\*|\*\*:))/i;
/** A bold line such as "Why did it fail?" heads the explanation below it, unless it speaks of either party. */
const RHETORICAL = /^\*\*(?:why|what|how)\b(?!.*\b(?:you|I|we|should|next)\b)[^*]+\*\*$/i;
const SENTENCE_END =
  /(?<!\b(?:e\.g|i\.e|vs|Dr|Mrs?|Ms|[A-Z]|\d))[.!] (?![a-z])|\d\. (?=[A-Z][a-z])|[。！](?=.)/g;

function isAside(text: string): boolean {
  return text.length <= LONGEST_ASIDE && ASIDE.test(text);
}

/** The line up to the question that it ends in, if it ends in one. */
function questionIn({ kind, text }: MarkdownLine): string | undefined {
  if (kind !== 'paragraph' && kind !== 'item') return undefined;
  const end = text.slice(-LONGEST_LINE);
  if (QUESTION_END.test(end.slice(-20))) return end;
  const mark = LAST_QUESTION_MARK.exec(end);
  const length = mark ? mark.index + mark[0].length : 0;
  return mark && isAside(end.slice(length).trim()) ? end.slice(0, length) : undefined;
}

/** Whether a line that follows a question only gives its options or adds a remark. */
function leavesQuestionOpen(line: MarkdownLine): boolean {
  if (line.kind === 'paragraph') return !questionIn(line) && (OPTION.test(line.text) || isAside(line.text));
  return line.kind === 'item' || line.kind === 'code' || line.kind === 'table';
}

function lastSentenceOf(question: string): string {
  const text = withoutInlineMarks({ kind: 'paragraph', text: question });
  const lastEnd = [...text.matchAll(SENTENCE_END)].at(-1);
  return lastEnd ? text.slice(lastEnd.index + lastEnd[0].length) : text;
}

/** The question in plain words. A list that ends in a question gives each of its questions, one a line. */
export function closingQuestion(lines: MarkdownLine[]): string | undefined {
  if (!lines.some(({ text }) => QUESTION_MARK.test(text))) return undefined;
  const index = lines.findLastIndex((line) => !leavesQuestionOpen(line));
  const lead = lines[index];
  const following = lines.slice(index + 1);
  const isHeading = lead && following.length > 0 && RHETORICAL.test(lead.text.slice(0, LONGEST_LINE));
  const question = lead && !isHeading && questionIn(lead);
  if (question) return lastSentenceOf(question);

  const last = following.findLast(({ kind }) => kind !== 'paragraph');
  if (!last || !questionIn(last)) return undefined;
  const listed = following.flatMap((line) => questionIn(line) ?? []).slice(-MOST_QUESTIONS);
  return listed.map(lastSentenceOf).join('\n');
}
