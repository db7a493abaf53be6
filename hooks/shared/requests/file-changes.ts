// Describes a change to a file as a unified diff, with the number of lines that it adds and removes.
import { structuredPatch } from 'diff';
import type { FileChange, RequestContent } from '../../../core/model/request.ts';
import { wholeText } from '../../../core/model/whole-text.ts';
import { textRequest } from './content.ts';

export interface Replacement {
  before: string;
  after: string;
}

/** A diff takes time that grows with the square of this. Past it, all lines count as replaced. */
const MOST_CHANGED_LINES = 400;

/** How many lines of a removal are shown if the whole diff has no room. */
const LONGEST_REMOVAL = 20;

/** The file that a write would replace. One that is `unread` exists, and of one that is `unknown` not even that is known. */
export type ReplacedFile = { text: string } | 'missing' | 'unread' | 'unknown';

type ChangeRequest = RequestContent & { change: FileChange };

function linesIn(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

/** `isWholeFile` is false for a fragment, whose line numbers are not the file's and whose end is not its end. */
function diffLines({ before, after }: Replacement, isWholeFile: boolean): string[] {
  const ended = (text: string): string => (isWholeFile || text === '' ? text : `${text}\n`);
  const options = { context: isWholeFile ? 3 : Infinity, maxEditLength: MOST_CHANGED_LINES };
  const patch = before && after && structuredPatch('', '', ended(before), ended(after), '', '', options);
  if (!patch)
    return ['@@', ...linesIn(before).map((line) => `-${line}`), ...linesIn(after).map((line) => `+${line}`)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    isWholeFile ? `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@` : '@@',
    ...lines,
  ]);
}

/** One file's part of a diff. The header's lines are not counted. */
interface FileDiff {
  header: string[];
  lines: string[];
}

function textOf(diffs: FileDiff[]): string {
  return diffs.flatMap(({ header, lines }) => header.concat(lines)).join('\n');
}

/** Shortens each long run of removed lines, which would leave no room for what replaces them. */
function withRemovalsShortened({ header, lines }: FileDiff): FileDiff {
  let run = 0;
  const kept = lines.flatMap((line) => {
    run = line.startsWith('-') ? run + 1 : 0;
    if (run <= LONGEST_REMOVAL) return [line];
    return run === LONGEST_REMOVAL + 1 ? ['…'] : [];
  });
  return { header, lines: kept };
}

function requestFor(kind: 'edit' | 'write', diffs: FileDiff[], effect: FileChange['effect']): ChangeRequest {
  const changed = diffs.flatMap(({ lines }) => lines);
  const count = (sign: string): number => changed.filter((line) => line.startsWith(sign)).length;
  const text = textOf(diffs);
  const { truncated } = wholeText(text);
  return {
    ...textRequest(kind, truncated ? textOf(diffs.map(withRemovalsShortened)) : text),
    truncated,
    change: { added: count('+'), removed: count('-'), effect },
  };
}

function headerFor(file: string): string[] {
  // A name with a line break could otherwise pass for lines of the diff.
  const name = /[\n\r]/.test(file) ? JSON.stringify(file) : file;
  return [`--- ${name}`, `+++ ${name}`];
}

export function editRequest(file: string, edits: Replacement[], isEverywhere = false): RequestContent {
  const lines = edits.flatMap((edit) => diffLines(edit, false));
  return requestFor('edit', [{ header: headerFor(file), lines }], isEverywhere ? 'editsEverywhere' : null);
}

function effectOfWrite(before: ReplacedFile, after: string): FileChange['effect'] {
  if (before === 'missing') return 'createsFile';
  if (after.trim() === '') return 'emptiesFile';
  return before === 'unknown' ? null : 'replacesFile';
}

export function writeRequest(file: string, before: ReplacedFile, after: string): RequestContent {
  const isRead = typeof before === 'object';
  const lines = diffLines({ before: isRead ? before.text : '', after }, true);
  const request = requestFor('write', [{ header: headerFor(file), lines }], effectOfWrite(before, after));
  return isRead || before === 'missing'
    ? request
    : { ...request, change: { ...request.change, removed: null } };
}

/** For an agent that brings the hunks of one file's diff. */
export function hunksRequest(file: string, hunks: string, isNewFile: boolean): RequestContent {
  const diffs = [{ header: headerFor(file), lines: linesIn(hunks) }];
  return isNewFile ? requestFor('write', diffs, 'createsFile') : requestFor('edit', diffs, null);
}

/** For an agent that brings its own unified diff, of one file or several, or a patch in Codex's format. */
export function patchRequest(patch: string): RequestContent {
  const diffs = patch.split(/^Index: .*\n=+\n/m).map((part) => {
    const lines = linesIn(part);
    const headerLength = lines[0]?.startsWith('--- ') ? 2 : 0;
    return { header: lines.slice(0, headerLength), lines: lines.slice(headerLength) };
  });
  if (!/^\*\*\* Delete File: /m.test(patch)) return requestFor('edit', diffs, null);
  // Codex's patch does not hold the lines of a file that it deletes.
  const request = requestFor('edit', diffs, 'deletesFile');
  return { ...request, change: { ...request.change, removed: null } };
}
