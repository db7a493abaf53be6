import { rmSync } from 'node:fs';
import type * as z from 'zod/mini';
import { bestEffort, listDir, parseJson, readText, STAGING_SUFFIX, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';

/**
 * Values were validated when they were first read, and doing it again would take a fifth of the menu's time.
 * So raise this whenever the shape of any cached value changes; a file of another version is dropped.
 */
const VERSION = 4;

export interface CacheTable<T> {
  get: (key: string) => T | undefined;
  set: (key: string, value: T) => void;
}

/** What one drawing of the board hands to the next. Losing it costs time and nothing else. */
export interface Cache {
  table: <T>(name: string) => CacheTable<T>;
  /** Keeps only the entries that this run used, which bounds the file by the number of live sessions. */
  save: () => void;
  discard: () => void;
}

export function openCache(paths: Paths, name = 'board'): Cache {
  const file = `${paths.cache}/${name}.json`;
  const stored = readEntries(file);
  const earlier = stored ?? new Map<string, unknown>();
  const used = new Map<string, unknown>();
  let changed = !stored;
  return {
    table: <T>(name: string): CacheTable<T> => ({
      get(key) {
        const id = `${name} ${key}`;
        const value = used.get(id) ?? earlier.get(id);
        if (value !== undefined) used.set(id, value);
        return value as T | undefined;
      },
      set(key, value) {
        used.set(`${name} ${key}`, value);
        changed = true;
      },
    }),
    save() {
      if (!changed && used.size === earlier.size) return;
      bestEffort(() => writeAtomically(file, JSON.stringify({ version: VERSION, entries: [...used] })));
    },
    discard: () => bestEffort(() => rmSync(file, { force: true })),
  };
}

/** For a process that stays running. Each `save` forgets what was not used since the one before. */
export function memoryCache(): Cache {
  let earlier = new Map<string, unknown>();
  let used = new Map<string, unknown>();
  return {
    table: <T>(name: string): CacheTable<T> => ({
      get(key) {
        const id = `${name} ${key}`;
        const value = used.get(id) ?? earlier.get(id);
        if (value !== undefined) used.set(id, value);
        return value as T | undefined;
      },
      set: (key, value) => void used.set(`${name} ${key}`, value),
    }),
    save: () => void ([earlier, used] = [used, new Map<string, unknown>()]),
    discard: () => [earlier, used].forEach((entries) => entries.clear()),
  };
}

function readEntries(file: string): Map<string, unknown> | undefined {
  try {
    const { version, entries } = JSON.parse(readText(file) ?? '') as {
      version: unknown;
      entries: [string, unknown][];
    };
    return version === VERSION ? new Map(entries) : undefined;
  } catch {
    return undefined;
  }
}

/** A JSON file's content, validated only when its text has changed. Undefined if it is missing or does not fit. */
export function readJsonCached<T>(
  file: string,
  schema: () => z.ZodMiniType<T>,
  cache?: Cache,
): T | undefined {
  let text: string | undefined;
  try {
    text = readText(file);
  } catch {
    return undefined;
  }
  if (text === undefined) return undefined;
  const parsed = cache?.table<{ text: string; value: T }>('parsed');
  const known = parsed?.get(file);
  if (known?.text === text) return known.value;
  const value = parseJson(text, schema());
  if (value !== undefined) parsed?.set(file, { text, value });
  return value;
}

/** Removes what killed writers left half written. */
export function sweepCache(paths: Paths): void {
  const staged = listDir(paths.cache).filter((name) => name.endsWith(STAGING_SUFFIX));
  for (const name of staged) bestEffort(() => rmSync(`${paths.cache}/${name}`));
}
