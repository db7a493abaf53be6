// Reads, saves and backs up the user's own files. A file that cannot be edited safely is refused early.
import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Failure } from '../core/base/errors.ts';
import { listDir, statOf, writeAtomically } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';

const LARGEST_BYTES = 5 * 1024 * 1024;
const KEPT_BACKUPS = 20;

/** Reads a file's exact text, byte order mark included. Returns undefined if there is no such file. */
export function readExactly(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats) {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) return undefined;
    throw new Failure(`${file} is a link to a file that does not exist`, 'repair or remove the link');
  }
  if (!stats.isFile()) throw new Failure(`${file} is not a regular file`, 'move it out of the way');
  if (stats.size > LARGEST_BYTES)
    throw new Failure(`${file} is larger than 5 MB`, 'check that it is the right file');
  const bytes = fs.readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Failure(`${file} is not UTF-8 text`, 'save it as UTF-8 and try again');
  }
}

export function readEditable(file: string): string | undefined {
  const text = readExactly(file);
  assertWritable(file);
  return text;
}

export function assertWritable(file: string): void {
  const exists = fs.existsSync(file);
  const target = exists ? fs.realpathSync(file) : file;
  const blocked = [...(exists ? [target] : []), findNearestExisting(path.dirname(target))].find(isReadOnly);
  if (blocked === undefined) return;
  const problem =
    blocked === target
      ? `${file} is read-only`
      : `${file} cannot be written, because ${blocked} is read-only`;
  throw new Failure(problem, 'make it writable and try again');
}

function findNearestExisting(dir: string): string {
  return fs.existsSync(dir) ? dir : findNearestExisting(path.dirname(dir));
}

export function isReadOnly(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.W_OK);
    // Root may write anything, but a file with no write bit was made read-only on purpose.
    return (fs.statSync(file).mode & 0o222) === 0;
  } catch {
    return true;
  }
}

/**
 * Saves atomically, following a symbolic link. The file keeps its owner, and its mode unless one is given.
 */
export function saveUserFile(file: string, text: string, mode?: number): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(file, text, { mode });
}

export function backUp(file: string, { paths, now }: System): void {
  const stamp = new Date(now()).toISOString().replaceAll(':', '');
  const name = `${stamp}${path.relative(paths.userHome, file).replace(/^|\//g, '_').slice(-150)}`;
  writeAtomically(`${paths.backups}/${name}`, fs.readFileSync(file));
  for (const old of listDir(paths.backups).sort().slice(0, -KEPT_BACKUPS))
    fs.rmSync(`${paths.backups}/${old}`);
}
