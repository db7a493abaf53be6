// Install and uninstall first plan every change, which is where they refuse, and only then make them.
import fs from 'node:fs';
import { readText, statOf, writeAtomically } from '../core/system/files.ts';
import type { SetupTerminal } from './context.ts';
import { assertWritable } from './user-file.ts';

export interface Change {
  /** An imperative, so that it reads right both as a plan and as a report. */
  summary: string;
  apply: () => void | Promise<void>;
}

export interface SetupPlan {
  changes: Change[];
  /** What the user should know or do afterwards. */
  notes: string[];
}

export interface OwnFile {
  file: string;
  content: string;
  mode: number;
}

function isCurrent({ file, content, mode }: OwnFile): boolean {
  const stats = statOf(file);
  return (
    Boolean(stats?.isFile()) && ((stats?.mode ?? 0) & 0o100) === (mode & 0o100) && readText(file) === content
  );
}

/** No change at all if the files are already right. */
export function planWrites(summary: string, files: OwnFile[]): Change[] {
  const outdated = files.filter((file) => !isCurrent(file));
  for (const { file } of outdated) assertWritable(file);
  const apply = (): void =>
    outdated.forEach(({ file, content, mode }) => writeAtomically(file, content, mode));
  return outdated.length > 0 ? [{ summary, apply }] : [];
}

export function planRemoval(summary: string, files: string[]): Change[] {
  const present = files.filter((file) => fs.existsSync(file));
  const apply = (): void => present.forEach((file) => fs.rmSync(file, { recursive: true, force: true }));
  return present.length > 0 ? [{ summary, apply }] : [];
}

export async function applyChanges(changes: Change[], { write }: SetupTerminal): Promise<void> {
  for (const { summary, apply } of changes) {
    await apply();
    write(`✓ ${summary}\n`);
  }
}
