// What has been pushed, and how the last attempt went. It never holds the URL, which is a secret.
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import { readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import { readHeartbeatAge, touchHeartbeat } from '../system/menu-refresh.ts';
import type { Paths } from '../system/paths.ts';
import type { System } from '../system/system.ts';

const fileSchema = lazy(() =>
  z.object({
    version: z.literal(1),
    /** The latest need of each session that was pushed, by the time at which it began. */
    pushed: z.array(z.object({ key: z.string(), start: z.number() })),
    /** A hash of the URL that the last attempt went to. */
    target: z.string(),
    succeededAt: z.nullable(z.number()),
    /** The last attempt, if it failed. `count` is how many have failed in a row. */
    failure: z.nullable(
      z.object({ at: z.number(), cause: z.string(), count: z.number(), retryAt: z.number() }),
    ),
  }),
);

export type PushLog = Omit<z.infer<ReturnType<typeof fileSchema>>, 'version'>;

const HUB_HEARTBEAT = 'pushing-hub';
/** A client hears from its hub every ten seconds while it has sessions. */
const HUB_SILENT_AFTER_MS = 35_000;

/** How an attempt with another URL went says nothing about this one. */
export function readPushLog(paths: Paths, url: string): PushLog {
  const target = hashedKey('url', url);
  const stored = readJsonCached(paths.pushLog, fileSchema);
  if (stored?.target === target) return stored;
  return { pushed: stored?.pushed ?? [], target, succeededAt: null, failure: null };
}

export function savePushLog(paths: Paths, log: PushLog): void {
  writeAtomically(paths.pushLog, JSON.stringify({ ...log, version: 1 }));
}

export function noteThatHubPushes({ paths, now }: System): void {
  touchHeartbeat(paths, HUB_HEARTBEAT, now());
}

/** Whether this computer's sessions reach a hub that pushes for them. */
export function isHubPushing(system: System): boolean {
  return readHeartbeatAge(HUB_HEARTBEAT, system) < HUB_SILENT_AFTER_MS;
}
