// The board's sources are the files, folders and programs that it is read from. All of them are read through
// this interface, so that the daemon can watch each one, and read it again only when it has changed.
import { existsSync, type Stats } from 'node:fs';
import { listDir, readText, statOf } from './files.ts';

export interface Connection {
  close: () => void;
}

export interface Sources {
  readText: (file: string) => string | undefined;
  listDir: (dir: string) => string[];
  /** The size and time of a file that grows, such as a transcript. */
  statOf: (file: string) => Stats | undefined;
  /** Runs a search of one of the user's project folders, whose result seldom changes once it is found. */
  findInProject: <T>(dir: string, find: () => T | undefined) => Promise<T | undefined>;
  /**
   * Asks the program that listens at an address, and returns undefined if that fails. `connect` and `ask` must limit
   * their own time. A process that stays running keeps the connection, and reads the board again at `onChange`.
   */
  askProgram: <C extends Connection, T>(
    address: string,
    connect: (onChange: () => void) => Promise<C>,
    ask: (connection: C) => Promise<T>,
  ) => Promise<T | undefined>;
}

/**
 * Many of the folders are usually missing, and a process's first exception takes longer than this check.
 * `existsSync` is the quicker call, but only `statOf` throws for a folder that cannot be reached.
 */
function isMissing(dir: string): boolean {
  return !existsSync(dir) && !statOf(dir);
}

/** Reads from the disk every time. */
export const DIRECT_SOURCES: Sources = {
  readText,
  listDir: (dir) => (isMissing(dir) ? [] : listDir(dir)),
  statOf,
  findInProject: (_dir, find) => Promise.resolve(find()),
  askProgram: (_address, connect, ask) =>
    connect(() => undefined)
      .then((connection) => ask(connection).finally(connection.close))
      .catch(() => undefined),
};

function orElse<T>(read: (file: string) => T, fallback: T): (file: string) => T {
  return (file) => {
    try {
      return read(file);
    } catch {
      return fallback;
    }
  };
}

/** The same sources, in which a path that cannot be listed or looked at counts as missing. */
export function withErrorsAsMissing(sources: Sources): Sources {
  return { ...sources, listDir: orElse(sources.listDir, []), statOf: orElse(sources.statOf, undefined) };
}
