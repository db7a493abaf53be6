// A file of its own, so that only a process that does ask tmux loads the code for that.
import type { System } from '../core/system/system.ts';
import type { ProcessLocation } from './focus/locate.ts';
import { runSteps } from './focus/steps.ts';
import { listViewers, listWindows, type TmuxViewer } from './focus/terminals/tmux.ts';

const TIME_LIMIT_MS = 1000;

export async function askTmuxForViewers(env: ProcessLocation['env'], system: System): Promise<TmuxViewer[]> {
  return (await runSteps(listViewers(env), system, TIME_LIMIT_MS)) ?? [];
}

export async function askTmuxForWindows(
  env: ProcessLocation['env'],
  system: System,
): Promise<Map<string, string>> {
  return (await runSteps(listWindows(env), system, TIME_LIMIT_MS)) ?? new Map();
}
