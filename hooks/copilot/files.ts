// Where Copilot CLI keeps its files.
import path from 'node:path';
import type { System } from '../../core/system/system.ts';
import { resolveDir } from '../shared/session-info.ts';

export function copilotHome(system: System): string {
  return resolveDir(system.env.COPILOT_HOME, '~/.copilot', system);
}

export function sessionDirOf(configDir: string, id: string): string {
  return `${configDir}/session-state/${path.basename(id)}`;
}

export function logOf(configDir: string, id: string): string {
  return `${sessionDirOf(configDir, id)}/events.jsonl`;
}
