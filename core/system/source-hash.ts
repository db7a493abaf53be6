// This module works only where the source is: in a run through tsx, and in the bundler. No bundle contains it.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import packageJson from '../../package.json' with { type: 'json' };

export const SOURCE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

function filesUnder(entry: string, root: string): string[] {
  if (entry.endsWith('.ts')) return [entry];
  return readdirSync(path.join(root, entry), { encoding: 'utf8', recursive: true }).map(
    (name) => `${entry}/${name}`,
  );
}

/** Hidden files are left out, because an editor's lock file can be a link to nothing. */
function isSourceFile(file: string): boolean {
  return file.endsWith('.ts') && !path.basename(file).startsWith('.');
}

/** A hash of all the TypeScript that the package ships. */
export function hashSource(root = SOURCE_ROOT): string {
  const files = packageJson.files
    .filter((entry) => entry !== 'docs')
    .flatMap((entry) => filesUnder(entry, root))
    .filter(isSourceFile);
  const hash = createHash('sha256');
  for (const file of files.sort()) hash.update(`${file}\0`).update(readFileSync(path.join(root, file)));
  return hash.digest('hex');
}
