import fs from 'node:fs';
import * as z from 'zod/mini';
import { listDir, readJson, STAGING_SUFFIX, tidy, writeAtomically } from './files.ts';
import type { Paths } from './paths.ts';

const cacheSchema = z.object({ version: z.literal(1), entries: z.array(z.tuple([z.string(), z.unknown()])) });

/** What one drawing of the board hands to the next. Losing it costs time and nothing else. */
export interface Cache {
  get: <T>(key: string, schema: z.ZodMiniType<T>) => T | undefined;
  set: (key: string, value: unknown) => void;
  /** Keeps only the entries that this run used, which bounds the file by the number of live sessions. */
  save: () => void;
}

export function openCache(paths: Paths): Cache {
  const file = `${paths.cache}/board.json`;
  const stored = readJson(file, cacheSchema);
  const earlier = new Map(typeof stored === 'string' ? [] : stored.entries);
  const used = new Map<string, unknown>();
  let changed = stored === 'damaged';
  return {
    get(key, schema) {
      const value = used.get(key) ?? earlier.get(key);
      if (value === undefined) return undefined;
      used.set(key, value);
      return schema.safeParse(value).data;
    },
    set(key, value) {
      used.set(key, value);
      changed = true;
    },
    save() {
      if (!changed && used.size === earlier.size) return;
      tidy(() => {
        const leftovers = listDir(paths.cache).filter((name) => name.endsWith(STAGING_SUFFIX));
        for (const name of leftovers) fs.rmSync(`${paths.cache}/${name}`, { force: true });
        writeAtomically(file, JSON.stringify({ version: 1, entries: [...used] }));
      });
    },
  };
}
