// Just enough Markdown to quote a line of an agent's reply. It runs in the hook, where a parser would cost more
// than all the rest.
import { joined } from './text.ts';

export interface MarkdownLine {
  /** The line without the marks that begin it. A list item keeps its number. */
  text: string;
  /** `item` also covers the indented lines that continue a list's item. */
  kind: 'paragraph' | 'heading' | 'item' | 'quote' | 'table' | 'code';
}

const FENCE = /^\s{0,8}(```|~~~)/;
/** A horizontal rule, or the line below a table's header. */
const RULE = /^[\s|:*_=-]+$/;
const LINE_MARKS: [MarkdownLine['kind'], RegExp][] = [
  ['heading', /^ {0,3}#{1,6} +/],
  ['quote', /^ {0,3}> ?(?:\[![A-Z]+\])?/],
  ['table', /^ {0,3}\|/],
  ['item', /^\s*(?:[*+•-] +(?:\[[ x]\] )?|(?=(?:\*\*)?(?:\d{1,3}|[A-Za-z])[.)] ))/],
  ['item', /^\s{2,}/],
];

/** A sentence that was wrapped by hand goes on in lower case. */
function isWrapped(previous: MarkdownLine | undefined, text: string): previous is MarkdownLine {
  return previous?.kind === 'paragraph' && /^[a-z]/.test(text) && /[\w,]/.test(previous.text.slice(-1));
}

/** The lines that have words in them. */
export function markdownLines(markdown: string): MarkdownLine[] {
  const lines: MarkdownLine[] = [];
  let openFence: string | undefined;
  for (const line of markdown.split(/\r?\n/)) {
    const fence = FENCE.exec(line)?.[1];
    if (fence && (openFence ?? fence) === fence) openFence = openFence ? undefined : fence;
    else if (line === '' || RULE.test(line)) continue;
    else if (openFence) lines.push({ text: line, kind: 'code' });
    else {
      const [kind, mark] = LINE_MARKS.find(([, pattern]) => pattern.test(line)) ?? ['paragraph', ''];
      const text = line.replace(mark, '').trim();
      const previous = lines.at(-1);
      if (kind === 'paragraph' && isWrapped(previous, text)) previous.text += ` ${text}`;
      else if (text) lines.push({ text, kind });
    }
  }
  return lines;
}

/** A code span, or a character that a backslash escapes. */
const LITERAL = /`{1,2}([^`]+)`{1,2}|\\([*_`|[\]])/g;
const HTML_MARK = /<\/?(?:b|i|em|strong|code|kbd|br|details|summary) ?\/?>/g;
const LINK = /!?\[([^[\]]*)\]\((?:[^()]|\([^()]*\))*\)/g;
/** A mark counts only if it touches its words, and not inside a name such as snake_case or src/*.ts. */
const EMPHASIS = [
  /\*\*(?!\s)([^*]+(?:\*[^*]+)?)(?<!\s)\*\*/g,
  /(?<![\w*/])\*(?!\s)([^*]+)(?<![\s/])\*(?![\w*])/g,
  /(?<![\w/])_{1,2}(?!\s)([^_]+)(?<!\s)_{1,2}(?!\w|\.\w)/g,
  /~~(?!\s)([^~]+)(?<!\s)~~/g,
];
const CODE_PLACEHOLDER = '\ufffc';

/** A line's words without the marks for code, links and emphasis. Text in a code span stays as it is. */
export function withoutInlineMarks({ text, kind }: MarkdownLine): string {
  if (kind === 'code' || !/[*_~`[<|\\]/.test(text)) return text;
  const spans: string[] = [];
  const masked = text
    .replaceAll(CODE_PLACEHOLDER, '')
    .replace(LITERAL, (_, code?: string, escaped?: string) => {
      spans.push(code ?? escaped ?? '');
      return CODE_PLACEHOLDER;
    });
  const cells =
    kind === 'table'
      ? joined(
          ' · ',
          masked.split('|').map((cell) => cell.trim()),
        )
      : masked;
  const plain = [LINK, ...EMPHASIS, ...EMPHASIS].reduce(
    (soFar, marks) => soFar.replace(marks, '$1'),
    cells.replace(HTML_MARK, ' '),
  );
  return plain.replaceAll(CODE_PLACEHOLDER, () => spans.shift() ?? '');
}
