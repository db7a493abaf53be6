import path from 'node:path';
import type { Resumer } from '../agent.ts';
import { CLAUDE_CONFIG_VARIABLE } from './config-dirs.ts';
import { isInFolderOf } from './whereabouts.ts';

/** A conversation belongs to the folder that it began in, which a `cd` of the agent's may have left. */
function findStartFolder(dir: string, transcript: string | null): string | undefined {
  if (isInFolderOf({ cwd: dir }, transcript)) return dir;
  return dir === path.dirname(dir) ? undefined : findStartFolder(path.dirname(dir), transcript);
}

export const claudeResumer: Resumer = {
  command: (id) => ['claude', '--resume', id],
  variables: [CLAUDE_CONFIG_VARIABLE],
  folder: (cwd, transcript) => findStartFolder(cwd, transcript) ?? cwd,
};
