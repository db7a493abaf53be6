import path from 'node:path';
import { resolveUserPath } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';

export const CLAUDE_CONFIG_VARIABLE = 'CLAUDE_CONFIG_DIR';

export function defaultConfigDir({ paths }: System): string {
  return path.join(paths.userHome, '.claude');
}

/** The directory that a `claude` started from this environment uses. */
export function activeConfigDir(system: System): string {
  const named = system.env[CLAUDE_CONFIG_VARIABLE];
  return named ? resolveUserPath(named, system.paths.userHome) : defaultConfigDir(system);
}

/** "work" for ~/.claude-work, ~/claude_work and ~/work/.claude alike. */
export function profileName(configDir: string): string {
  return (
    path.basename(configDir).replace(/^\.?(claude([-_.]|$))?/, '') || path.basename(path.dirname(configDir))
  );
}

/** The account name on a config directory's usage meters. `configDir` is null for the default directory. */
export function accountOf(configDir: string | null): string {
  return configDir ? `Claude ${profileName(configDir)}` : 'Claude';
}
