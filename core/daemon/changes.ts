// Makes claudebar's own writes show in the very next drawing. A writer leaves a note of its change, callers
// print no saved drawing while there is a note, and the daemon removes the note once it has drawn again.
import { unlinkSync, writeFileSync } from 'node:fs';
import { bestEffort, listDir } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { mayBeRunning } from '../system/pid-file.ts';

/** The subject of a note about anything other than one session's events. */
const ANYTHING = 'anything';

export function changesDir({ drawings }: Paths): string {
  return `${drawings}/changes`;
}

/** Call this after the write. `sessionKey` says that only that session's events have changed. */
export function announceChange(paths: Paths, sessionKey = ANYTHING): void {
  bestEffort(() => {
    // Every note has a name of its own, so that the daemon cannot remove a later one than it has read.
    const name = `${sessionKey}.${Math.random().toString(36).slice(2)}`;
    if (mayBeRunning(paths.daemon)) writeFileSync(`${changesDir(paths)}/${name}`, '');
  });
}

export interface AnnouncedChanges {
  /** The folders in which something has changed. */
  folders: string[];
  removeNotes: () => void;
}

export function readAnnouncedChanges(paths: Paths): AnnouncedChanges {
  const dir = changesDir(paths);
  const names = listDir(dir);
  const subjects = new Set(names.map((name) => name.split('.')[0]));
  return {
    folders: [...subjects].map((key) => (key === ANYTHING ? paths.home : `${paths.sessions}/${key}`)),
    removeNotes: () => names.forEach((name) => bestEffort(() => unlinkSync(`${dir}/${name}`))),
  };
}
