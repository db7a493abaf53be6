// A request's route: what an answer needs to reach it. A request without one is answered in its terminal.
import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { capabilitiesSchema } from '../model/answer.ts';
import { type Cache, sourcesOf } from '../system/cache.ts';
import { listDir, parseJson, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { REQUEST_FILES, requestFile } from './requests.ts';

const routeSchema = lazy(() =>
  z.object({
    agent: z.string(),
    /** Null until the agent has been asked for them. */
    capabilities: z.nullable(capabilitiesSchema()),
    /** Set if a hook waits for the answer: the agent's process, and the files that change when it moves on. */
    waiting: z.optional(z.object({ pid: z.number(), files: z.array(z.string()) })),
    /** Whatever else the agent's own code needs to deliver an answer. */
    details: z.optional(z.unknown()),
  }),
);

const fileSchema = lazy(() => z.object({ version: z.literal(1), route: routeSchema() }));

export type AnswerRoute = z.infer<ReturnType<typeof routeSchema>>;

export function saveRoute(paths: Paths, id: string, route: AnswerRoute): void {
  writeAtomically(requestFile(paths, id, 'route'), JSON.stringify({ version: 1, route }));
}

/** A route holds parts of its request, so it stays out of the cache of parsed files. */
export function readRoute(paths: Paths, id: string, cache?: Cache): AnswerRoute | undefined {
  try {
    return parseJson(sourcesOf(cache).readText(requestFile(paths, id, 'route')) ?? '', fileSchema())?.route;
  } catch {
    return undefined;
  }
}

/** A hook that waits leaves when its route is gone. */
export function removeRoute(paths: Paths, id: string): void {
  rmSync(requestFile(paths, id, 'route'), { force: true });
}

export function listRouteFiles(paths: Paths): string[] {
  const names = listDir(paths.requests).filter((name) => name.endsWith(REQUEST_FILES.route));
  return names.map((name) => `${paths.requests}/${name}`);
}
