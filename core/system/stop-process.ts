import { setTimeout as delay } from 'node:timers/promises';
import { bestEffort } from './files.ts';
import { readRunningPid } from './pid-file.ts';
import { isSameProcess } from './processes.ts';
import type { System } from './system.ts';

/** How long a process may take to exit: long enough for it to release the BUSY Bar's screen. */
const EXIT_LIMIT_MS = 8000;

export async function waitUntil(
  limitMs: number,
  condition: () => boolean | Promise<boolean>,
): Promise<boolean> {
  for (const start = performance.now(); performance.now() - start < limitMs; await delay(50))
    if (await condition()) return true;
  return false;
}

/** Ends the process in a pid file, if it is running, and waits until it is gone. */
export async function stopProcessIn(pidFile: string, system: System, limitMs = EXIT_LIMIT_MS): Promise<void> {
  const pid = readRunningPid(pidFile, system);
  if (pid === undefined) return;
  const target = { pid, seenAt: system.now() };
  const isGone = (): boolean => !isSameProcess(target, system.findProcesses([pid]).get(pid));
  const signal = (name: NodeJS.Signals): void => bestEffort(() => process.kill(pid, name));
  signal('SIGTERM');
  // A process that was stopped handles no signal until it is continued.
  signal('SIGCONT');
  if (await waitUntil(limitMs, isGone)) return;
  signal('SIGKILL');
  await waitUntil(limitMs, isGone);
}
