// Reads the meters' files. This machine's and the sandboxes' share one folder, so that one listing finds both.
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import type { Meter } from '../model/board.ts';
import { isCurrent } from '../model/meters.ts';
import type { SandboxMeter } from '../model/sandbox-meters.ts';
import { type Cache, readJsonCached, sourcesOf } from '../system/cache.ts';
import type { Paths } from '../system/paths.ts';

export const SANDBOX_FILE_PREFIX = 'sandbox';

const meterFields = lazy(() => ({
  account: z.string(),
  windowMinutes: z.number(),
  percent: z.number(),
  resetsAt: z.nullable(z.number()),
  at: z.number(),
  fellAt: z.optional(z.number()),
}));

const ownFileSchema = lazy(() => z.object({ version: z.literal(1), ...meterFields() }));

/** The meter is nested, so that a release that knows no such files cannot take it for one of its own. */
const sandboxFileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    meter: z.object(meterFields()),
    reports: z.array(z.object({ origin: z.string(), stamp: z.string() })),
  }),
);

/** Each meter is identified by the name of its file. */
export interface MeterFiles {
  own: Map<string, Meter>;
  fromSandboxes: Map<string, SandboxMeter>;
  /** The files that are damaged, or whose meter is past its reset. */
  obsolete: string[];
}

export function readMeterFiles(paths: Paths, now: number, cache?: Cache): MeterFiles {
  const files: MeterFiles = { own: new Map(), fromSandboxes: new Map(), obsolete: [] };
  const names = sourcesOf(cache).listDir(paths.meters);
  for (const name of names.filter((name) => name.endsWith('.json'))) {
    const file = `${paths.meters}/${name}`;
    if (name.startsWith(SANDBOX_FILE_PREFIX)) {
      const stored = readJsonCached(file, sandboxFileSchema, cache);
      if (stored && isCurrent(stored.meter, now)) files.fromSandboxes.set(name, stored);
      else files.obsolete.push(name);
    } else {
      const meter = readJsonCached(file, ownFileSchema, cache);
      if (meter && isCurrent(meter, now)) files.own.set(name, meter);
      else files.obsolete.push(name);
    }
  }
  return files;
}
