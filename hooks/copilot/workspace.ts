// Reads a session's workspace.yaml, which has its folder and its title.
import { hashedKey } from '../../core/base/hashed-key.ts';
import type { Cache } from '../../core/system/cache.ts';
import type { Workspace } from './workspace-yaml.ts';

/** The YAML parser is large, so it is loaded only when the file has changed. */
export async function readWorkspace(sessionDir: string, cache: Cache): Promise<Workspace> {
  try {
    const text = cache.sources.readText(`${sessionDir}/workspace.yaml`);
    if (text === undefined) return {};
    const parsed = cache.table<Workspace>('copilot workspaces');
    const key = hashedKey('', text);
    const cached = parsed.get(key);
    if (cached) return cached;
    const workspace = (await import('./workspace-yaml.ts')).parseWorkspace(text);
    parsed.set(key, workspace);
    return workspace;
  } catch {
    // A session that has fired a hook has a row without this file.
    return {};
  }
}
