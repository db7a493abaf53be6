// Describes a change to a file as a unified diff, with the number of lines that it adds and removes.
import { structuredPatch } from 'diff';
import type { FileChange, RequestContent } from '../../../core/model/request.ts';
import { textRequest } from './content.ts';

export interface Replacement {
  before: string;
  after: string;
}

/** A diff takes time that grows with the square of this. Past it, all lines count as replaced. */
const MOST_CHANGED_LINES = 400;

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

function requestFor(kind: 'edit' | 'write', diffs: FileDiff[], effect: FileChange['effect']): RequestContent {
  const changed = diffs.flatMap(({ lines }) => lines);
  const count = (sign: string): number => changed.filter((line) => line.startsWith(sign)).length;
  return {
    ...textRequest(kind, diffs.flatMap(({ header, lines }) => header.concat(lines)).join('\n')),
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

/** `before` is the file's text: null if there is no file, and undefined if it could not be read. */
export function writeRequest(file: string, before: string | null | undefined, after: string): RequestContent {
  const replacing = after.trim() === '' ? 'emptiesFile' : 'replacesFile';
  const effect = before === null ? 'createsFile' : before === undefined ? null : replacing;
  const lines = diffLines({ before: before ?? '', after }, true);
  return requestFor('write', [{ header: headerFor(file), lines }], effect);
}

/** For an agent that brings its own unified diff, of one file or several, or a patch in Codex's format. */
export function patchRequest(patch: string): RequestContent {
  const diffs = patch.split(/^Index: .*\n=+\n/m).map((part) => {
    const lines = linesIn(part);
    const headerLength = lines[0]?.startsWith('--- ') ? 2 : 0;
    return { header: lines.slice(0, headerLength), lines: lines.slice(headerLength) };
  });
  return requestFor('edit', diffs, null);
}
