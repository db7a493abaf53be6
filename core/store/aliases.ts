// The user's names for projects. A name belongs to the project's folder, so it outlives the sessions there.
import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { hashedKey } from '../base/hashed-key.ts';
import { lazy } from '../base/lazy.ts';
import { LOCAL } from '../model/origin.ts';
import type { ObservedSession } from '../model/session.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import { writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

const fileSchema = lazy(() => z.object({ version: z.literal(1), root: z.string(), alias: z.string() }));

/**
 * A guest can report any folder, so the key of its alias includes its origin and cannot match a local one.
 */
export function aliasKey({ origin, root }: Pick<ObservedSession, 'origin' | 'root'>): string {
  return origin === LOCAL ? root : `${origin} ${root}`;
}

export function setAlias(paths: Paths, root: string, alias: string | null): void {
  const file = `${paths.aliases}/${hashedKey('project', root)}.json`;
  if (alias) writeAtomically(file, JSON.stringify({ version: 1, root, alias }));
  else rmSync(file, { force: true });
}

export function readAliases(paths: Paths, cache: Cache): Map<string, string> {
  const names = cache.sources.listDir(paths.aliases).filter((name) => name.endsWith('.json'));
  const files = names.flatMap((name) => readJsonCached(`${paths.aliases}/${name}`, fileSchema, cache) ?? []);
  return new Map(files.map(({ root, alias }) => [root, alias]));
}
