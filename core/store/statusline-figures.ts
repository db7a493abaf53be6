// What a session's status line was last told, for the surfaces that are not.
import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { type Cache, parseOnce } from '../system/cache.ts';
import { listDir, writeAtomically } from '../system/files.ts';
import { once } from '../base/lazy.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = once(() =>
  z.object({
    version: z.literal(1),
    at: z.number(),
    model: z.optional(z.string()),
    effort: z.optional(z.string()),
    fast: z.boolean(),
    contextPercent: z.optional(z.number()),
    contextWindow: z.optional(z.number()),
    /** The last change of the context's size. It outlasts the gap in which the size is unknown. */
    trend: z.optional(z.object({ percent: z.number(), change: z.number(), at: z.number() })),
    /** Changes with each reply of the API, which is when the limits are news. */
    reply: z.string(),
  }),
);

export type Gauges = Omit<z.infer<ReturnType<typeof fileSchema>>, 'version'>;

export function saveGauges(paths: Paths, key: string, gauges: Gauges): void {
  writeAtomically(`${paths.gauges}/${key}.json`, JSON.stringify({ ...gauges, version: 1 }));
}

export function gaugesReader(paths: Paths, cache?: Cache): (key: string) => Gauges | undefined {
  const names = new Set(existsSync(paths.gauges) ? listDir(paths.gauges) : []);
  return (key) =>
    names.has(`${key}.json`) ? parseOnce(`${paths.gauges}/${key}.json`, fileSchema, cache) : undefined;
}
