// A file that names a running process, in a way that a later one with the same pid cannot be mistaken for.
import { rmSync } from 'node:fs';
import { readText, writeAtomically } from './files.ts';
import type { System } from './system.ts';

function readProcessStamp(pid: number, { findProcess }: System): string | undefined {
  const running = findProcess([pid]).get(pid);
  return running && `1 ${pid} ${running.startTicks ?? running.startedAt}`;
}

/** The pid, if that process still runs. */
export function readRunningPid(file: string, system: System): number | undefined {
  const stamp = readText(file);
  const pid = Number(stamp?.split(' ')[1]);
  return stamp !== undefined && stamp === readProcessStamp(pid, system) ? pid : undefined;
}

export interface PidFile {
  /** False once another process has written the file. */
  isHeld: () => boolean;
  release: () => void;
}

/** Of processes that claim a file together, the last to write it holds it. */
export function takePidFile(file: string, system: System): PidFile {
  const stamp = readProcessStamp(process.pid, system) ?? '';
  writeAtomically(file, stamp);
  const isHeld = (): boolean => readText(file) === stamp;
  return { isHeld, release: () => (isHeld() ? rmSync(file, { force: true }) : undefined) };
}
