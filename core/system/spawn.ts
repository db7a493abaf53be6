// Starts processes from the hook, the menu and the status line, which cannot afford to load execa.
import type * as ChildProcess from 'node:child_process';
import { createRequire } from 'node:module';
import type { Env } from './paths.ts';
import type { Command } from './run.ts';

/** node:child_process is loaded on use, because loading it takes 8 ms: most of a hook's time budget. */
export function loadChildProcess(): typeof ChildProcess {
  return createRequire('/')('node:child_process') as typeof ChildProcess;
}

/**
 * Starts a process that outlives this one and its terminal, with `env` as its whole environment. It holds
 * none of this process's pipes, for which a menu host or an agent would wait, and keeps no folder busy.
 */
export function spawnDetached([program, ...args]: Command['argv'], env: Env): void {
  loadChildProcess()
    .spawn(program, args, { env, cwd: '/', detached: true, stdio: 'ignore' })
    .on('error', () => undefined)
    .unref();
}
