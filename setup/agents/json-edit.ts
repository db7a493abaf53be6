// JSON edits that change no byte outside the edited value. jsonc-parser's own `modify` reformats neighbouring
// lines, so an install followed by an uninstall would not restore the user's file exactly.
import { applyEdits, type JSONPath, type Node, parseTree, stripComments } from 'jsonc-parser';

/** If a key is duplicated, the last one counts, as it does for the agent. */
function nodeAt(text: string, path: JSONPath): Node | undefined {
  return path.reduce<Node | undefined>((parent, step) => {
    if (typeof step === 'number') return parent?.children?.[step];
    return parent?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }, parseTree(text));
}

function find(text: string, path: JSONPath): Node {
  const node = nodeAt(text, path);
  if (!node) throw new Error(`no JSON value at ${path.join('.')}`);
  return node;
}

const endOf = (node: Node): number => node.offset + node.length;

function splice(text: string, from: number, to: number, content: string): string {
  return applyEdits(text, [{ offset: from, length: to - from, content }]);
}

/** The source text of the value at `path`, exactly as it is written in the file. */
export function rawAt(text: string, path: JSONPath): string | undefined {
  const node = nodeAt(text, path);
  return node && text.slice(node.offset, endOf(node));
}

export function replaceRaw(text: string, path: JSONPath, raw: string): string {
  const node = find(text, path);
  return splice(text, node.offset, endOf(node), raw);
}

function indentOfLine(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

/**
 * Appends a value to the array at `path` or, given a key, to the object there, matching the file's
 * formatting.
 */
export function append(text: string, path: JSONPath, value: unknown, key?: string): string {
  const parent = find(text, path);
  const last = parent.children?.at(-1);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const unit = /\n([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const label = key === undefined ? '' : `${JSON.stringify(key)}:`;
  const indented = (indent: string): string =>
    eol + indent + `${label} ${JSON.stringify(value, null, unit)}`.trimStart().replaceAll('\n', eol + indent);

  if (last) {
    const isOneLine = !text.slice(parent.offset, last.offset).includes('\n');
    const item = isOneLine ? label + JSON.stringify(value) : indented(indentOfLine(text, last.offset));
    return splice(text, endOf(last), endOf(last), `,${item}`);
  }
  const outer = indentOfLine(text, parent.offset);
  const inside = text.slice(parent.offset + 1, endOf(parent) - 1);
  return splice(
    text,
    parent.offset + 1,
    endOf(parent) - 1,
    indented(outer + unit) + (inside.trim() ? inside : eol + outer),
  );
}

/** Removes the value at `path` with its comma. For a value that `append` added, this undoes that edit. */
export function remove(text: string, path: JSONPath): string {
  const value = find(text, path);
  const item = value.parent?.type === 'property' ? value.parent : value;
  const parent = find(text, path.slice(0, -1));
  const siblings = parent.children ?? [];
  const index = siblings.findIndex(({ offset }) => offset === item.offset);
  const previous = siblings[index - 1];
  const next = siblings[index + 1];
  const gap = (from: number, to: number): string => commentsIn(text.slice(from, to));
  if (previous) return splice(text, endOf(previous), endOf(item), gap(endOf(previous), item.offset));
  if (next) return splice(text, item.offset, next.offset, gap(endOf(item), next.offset));
  const rest = gap(parent.offset + 1, item.offset) + gap(endOf(item), endOf(parent) - 1);
  return splice(text, parent.offset + 1, endOf(parent) - 1, rest);
}

/**
 * The text to keep from a gap between values: all but the comma if it has a comment, and otherwise nothing.
 */
function commentsIn(gap: string): string {
  if (!gap.includes('/')) return '';
  const comma = stripComments(gap, ' ').indexOf(',');
  return comma < 0 ? gap : gap.slice(0, comma) + gap.slice(comma + 1);
}
