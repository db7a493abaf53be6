import * as z from 'zod/mini';
import { readJson } from './files.ts';
import type { Paths } from './paths.ts';

const hookFileSchema = z.object({
  agent: z.string(),
  configDir: z.string(),
  /** The file did not exist before, so uninstall removes it if nothing else was put in it. */
  created: z.boolean(),
  /** Keys that the user had left empty, which uninstall must not tidy away. */
  emptyKeys: z.array(z.string()),
});

const manifestSchema = z.object({
  version: z.literal(1),
  hookFiles: z.array(hookFileSchema),
  pluginFiles: z.array(z.string()),
});

export type HookFile = z.infer<typeof hookFileSchema>;
/** What install did outside the home, for the board, doctor and uninstall. */
export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(paths: Paths): { manifest: Manifest; found: 'whole' | 'missing' | 'damaged' } {
  const stored = readJson(paths.manifest, manifestSchema);
  if (typeof stored !== 'string') return { manifest: stored, found: 'whole' };
  return { manifest: { version: 1, hookFiles: [], pluginFiles: [] }, found: stored };
}

export function configDirsOf(manifest: Manifest, agent: string): string[] {
  return manifest.hookFiles.filter((file) => file.agent === agent).map(({ configDir }) => configDir);
}
