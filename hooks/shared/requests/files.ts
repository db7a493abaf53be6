// The file that a tool call is about.
import path from 'node:path';
import type { Ask } from '../../../core/model/events.ts';
import { readText, statOf } from '../../../core/system/files.ts';
import { approvalOf, textIn } from './content.ts';
import { editRequest, type ReplacedFile, writeRequest } from './file-changes.ts';

export interface NamedFile {
  path: string;
  /** Relative to the session's folder, if the file is inside that. */
  shown: string;
}

/** The dialog waits for the hook, and a diff of a larger file would hold it up. */
const LARGEST_REPLACED_BYTES = 256 * 1024;

export function nameFile(given: string, cwd: string): NamedFile {
  const file = path.resolve(cwd, given);
  return { path: file, shown: file.startsWith(`${cwd}/`) ? file.slice(cwd.length + 1) : file };
}

/** Only the file itself says what a write would destroy. */
export function readReplacedFile(file: string): ReplacedFile {
  try {
    const stats = statOf(file);
    if (!stats) return 'missing';
    const text = stats.isFile() && stats.size <= LARGEST_REPLACED_BYTES ? readText(file) : undefined;
    return text === undefined ? 'unread' : { text };
  } catch {
    return 'unknown';
  }
}

/** Only a hook may call this, since it opens the file. */
export function askToWrite(call: string, file: NamedFile, content: string): Ask {
  return approvalOf(
    call,
    `Write ${file.shown}`,
    writeRequest(file.shown, readReplacedFile(file.path), content),
  );
}

/** `input` has the arguments of Claude Code's edit tool, which other agents have adopted. */
export function askToEdit(call: string, file: NamedFile, input: Record<string, unknown>): Ask {
  const edit = { before: textIn(input, 'old_string'), after: textIn(input, 'new_string') };
  return approvalOf(call, `Edit ${file.shown}`, editRequest(file.shown, [edit], input.replace_all === true));
}
