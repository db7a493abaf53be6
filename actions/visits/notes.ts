// What the checks for visits remember from one refresh to the next. Every process that refreshes shares these
// files, so that none repeats a check that another has just made.
import { BUILD_ID } from '../../core/system/build.ts';
import { bestEffort, readText, writeAtomically } from '../../core/system/files.ts';
import type { Paths } from '../../core/system/paths.ts';
import type { TmuxViewer } from '../focus/terminals/tmux.ts';

/** A finished turn whose terminal has been looked for. Only a session under a shared daemon needs the result. */
export interface Lookup {
  since: number;
  tty?: string | null;
  terminal?: Record<string, string | undefined>;
}

export interface TmuxCheck {
  at: number;
  viewers: TmuxViewer[];
}

interface Notes {
  /** By session key. */
  lookups: Record<string, Lookup>;
  /** By server. */
  'tmux-checks': Record<string, TmuxCheck>;
}

export function readNotes<Name extends keyof Notes>(name: Name, paths: Paths): Notes[Name] {
  try {
    const stored = JSON.parse(readText(`${paths.cache}/${name}.json`) ?? '{}') as {
      version?: string;
      notes: Notes[Name];
    };
    return stored.version === BUILD_ID ? stored.notes : {};
  } catch {
    return {};
  }
}

export function saveNotes<Name extends keyof Notes>(name: Name, notes: Notes[Name], paths: Paths): void {
  bestEffort(() =>
    writeAtomically(`${paths.cache}/${name}.json`, JSON.stringify({ version: BUILD_ID, notes })),
  );
}
