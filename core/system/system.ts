import { homedir } from 'node:os';
import { type Env, type Paths, pathsFor } from './paths.ts';
import { commandLineOf, type ProcessLookup, processLookup } from './processes.ts';
import type { Runner } from './run.ts';

/** The machine as the rest of the code sees it. Tests pass their own, which is how macOS is tested on Linux. */
export interface System {
  platform: NodeJS.Platform;
  env: Env;
  paths: Paths;
  applicationsDir: string;
  now: () => number;
  /** Milliseconds on a clock that nobody can set, shared by all processes. */
  ticks: () => number;
  findProcess: ProcessLookup;
  commandLine: (pid: number) => string[];
  run: Runner;
}

export function realSystem(env: Env = process.env): System {
  return {
    platform: process.platform,
    env,
    paths: pathsFor(env.HOME || homedir(), env),
    applicationsDir: '/Applications',
    now: Date.now,
    ticks: () => Number(process.hrtime.bigint()) / 1e6,
    findProcess: processLookup(process.platform),
    commandLine: (pid) => commandLineOf(pid, process.platform),
    // Imported on first use: the hook and the menu cannot afford to load execa.
    run: async (command) => (await import('./run.ts')).run(command, env),
  };
}
