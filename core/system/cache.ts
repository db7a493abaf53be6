import { rmSync } from 'node:fs';
import type * as z from 'zod/mini';
import { BUILD_ID } from './build.ts';
import { bestEffort, listDir, parseJson, readText, STAGING_SUFFIX, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';
import { DIRECT_SOURCES, type Sources, withErrorsAsMissing } from './sources.ts';

export interface CacheTable<T> {
  get: (key: string) => T | undefined;
  set: (key: string, value: T) => void;
}

/** Results that one read of the board saves for the next. Losing them costs time and nothing else. */
export interface Cache {
  sources: Sources;
  table: <T>(name: string) => CacheTable<T>;
  /** A table whose entries are never written to the disk. */
  memoryTable: <T>(name: string) => CacheTable<T>;
  /** Keeps only the entries that this run used, which bounds the file by the number of live sessions. */
  save: () => void;
  discard: () => void;
}

/** Where a cache keeps its entries from one `save` to the next run. */
interface Storage {
  write: (entries: Map<string, unknown>) => void;
  erase: () => void;
}

function createCache(loaded: Map<string, unknown> | undefined, sources: Sources, storage?: Storage): Cache {
  let earlier = loaded ?? new Map<string, unknown>();
  let used = new Map<string, unknown>();
  let hasChanged = !loaded;
  const unsaved = storage && createCache(undefined, sources);
  const table = <T>(name: string): CacheTable<T> => ({
    get(key) {
      const id = `${name} ${key}`;
      const value = used.get(id) ?? earlier.get(id);
      if (value !== undefined) used.set(id, value);
      return value as T | undefined;
    },
    set(key, value) {
      used.set(`${name} ${key}`, value);
      hasChanged = true;
    },
  });
  return {
    sources,
    table,
    memoryTable: unsaved?.table ?? table,
    save() {
      unsaved?.save();
      if (hasChanged || used.size !== earlier.size) storage?.write(used);
      earlier = used;
      used = new Map();
      hasChanged = false;
    },
    discard() {
      unsaved?.discard();
      earlier.clear();
      used.clear();
      storage?.erase();
    },
  };
}

/** The status line has a cache of its own for a session that is not on the board. */
const SAVED_CACHES = ['board', 'statusline'] as const;

/**
 * Cached values are not validated again, which would take a fifth of the menu's time. So the file holds the
 * id of the build that wrote it, and any other build, whose values may have another shape, ignores it.
 */
export function openCache(paths: Paths, name: (typeof SAVED_CACHES)[number] = 'board'): Cache {
  const file = `${paths.cache}/${name}.json`;
  return createCache(readEntries(file), DIRECT_SOURCES, {
    write: (entries) =>
      bestEffort(() => writeAtomically(file, JSON.stringify({ version: BUILD_ID, entries: [...entries] }))),
    erase: () => bestEffort(() => rmSync(file, { force: true })),
  });
}

export function removeSavedCaches(paths: Paths): void {
  for (const name of SAVED_CACHES) rmSync(`${paths.cache}/${name}.json`, { force: true });
}

/** A cache for a process that stays running. */
export function memoryCache(sources = DIRECT_SOURCES): Cache {
  return createCache(undefined, sources);
}

/** The same cache for reading an agent's own files, whose errors must not cost a session its row. */
export function forAgentFiles(cache: Cache): Cache {
  return { ...cache, sources: withErrorsAsMissing(cache.sources) };
}

export function sourcesOf(cache: Cache | undefined): Sources {
  return cache?.sources ?? DIRECT_SOURCES;
}

function readEntries(file: string): Map<string, unknown> | undefined {
  try {
    const { version, entries } = JSON.parse(readText(file) ?? '') as {
      version: unknown;
      entries: [string, unknown][];
    };
    return version === BUILD_ID ? new Map(entries) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Reads a JSON file, and validates it only when its text has changed. Returns undefined if the file is
 * missing, unreadable or invalid.
 */
export function readJsonCached<T>(
  file: string,
  schema: () => z.ZodMiniType<T>,
  cache?: Cache,
): T | undefined {
  let text: string | undefined;
  try {
    text = sourcesOf(cache).readText(file);
  } catch {
    return undefined;
  }
  if (text === undefined) return undefined;
  const parsed = cache?.table<{ text: string; value: T }>('parsed');
  const cached = parsed?.get(file);
  if (cached?.text === text) return cached.value;
  const value = parseJson(text, schema());
  if (value !== undefined) parsed?.set(file, { text, value });
  return value;
}

/** Removes the temporary files that killed writers left in the cache's folder. */
export function sweepCache(paths: Paths): void {
  const staged = listDir(paths.cache).filter((name) => name.endsWith(STAGING_SUFFIX));
  for (const name of staged) bestEffort(() => rmSync(`${paths.cache}/${name}`));
}
