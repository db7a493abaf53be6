// The file that a tool call is about.
import path from 'node:path';
import type { Ask } from '../../../core/model/events.ts';
import { readText, statOf } from '../../../core/system/files.ts';
import { approvalOf } from './content.ts';
import { editRequest, type ReplacedFile, type Replacement, writeRequest } from './file-changes.ts';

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

export function askToEdit(call: string, file: NamedFile, edit: Replacement, isEverywhere: boolean): Ask {
  return approvalOf(call, `Edit ${file.shown}`, editRequest(file.shown, [edit], isEverywhere));
}
