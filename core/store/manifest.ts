import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { lazy } from '../base/lazy.ts';
import { type Cache, readJsonCached } from '../system/cache.ts';
import type { Paths } from '../system/paths.ts';

const manifestSchema = lazy(() => {
  const hookFileSchema = z.object({
    agent: z.string(),
    configDir: z.string(),
    /** The file did not exist before, so uninstall removes it if nothing else was put in it. */
    created: z.boolean(),
    /** Keys that were already empty before the install, which uninstall must therefore leave in place. */
    emptyKeys: z.array(z.string()),
    /** The JSON text of the user's status line, while ours is in its place. */
    replacedStatusLine: z.optional(z.string()),
  });

  return z.object({
    version: z.literal(1),
    hookFiles: z.array(hookFileSchema),
    /** Those with a replaced status line whose directory was not there, as on a volume that is not mounted. */
    absentHookFiles: z.optional(z.array(hookFileSchema)),
    pluginFiles: z.array(z.string()),
    /** The agents that the user named. If there is no list, install sets up the agents that it finds. */
    agents: z.optional(z.array(z.string())),
    statusLine: z.optional(z.enum(['auto', 'replace', 'wrap', 'off'])),
    /** The user has turned on answering from the board. */
    answers: z.optional(z.boolean()),
    /** The sandbox kit made this install, inside a sandbox. */
    sandbox: z.optional(z.boolean()),
    /** The link to the launcher that install made on the PATH, or false if the user did not want one. */
    link: z.optional(z.union([z.string(), z.literal(false)])),
  });
});

export type HookFile = Manifest['hookFiles'][number];
/** What install changed outside claudebar's own folder. The board, doctor and uninstall read it. */
export type Manifest = z.infer<ReturnType<typeof manifestSchema>>;

export function readManifest(
  paths: Paths,
  cache?: Cache,
): { manifest: Manifest; found: 'whole' | 'missing' | 'damaged' } {
  const manifest = readJsonCached(paths.manifest, manifestSchema, cache);
  if (manifest) return { manifest, found: 'whole' };
  const found = existsSync(paths.manifest) ? 'damaged' : 'missing';
  return { manifest: { version: 1, hookFiles: [], pluginFiles: [] }, found };
}

export function allHookFiles({ hookFiles, absentHookFiles = [] }: Manifest): HookFile[] {
  return [...hookFiles, ...absentHookFiles];
}

export function configDirsOf(manifest: Manifest, agent: string): string[] {
  return manifest.hookFiles.filter((file) => file.agent === agent).map(({ configDir }) => configDir);
}
