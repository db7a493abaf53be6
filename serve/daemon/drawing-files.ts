// The files through which the launcher and the daemon talk. Each caller has three, which share a name:
//   <name>.asked    its time says when the caller last ran
//   <name>.request  left by the caller when it finds no drawing for its request, and removed by the daemon
//   <name>.drawing  the request that it answers, the answer, and then the text to print
import { mkdirSync, readFileSync, renameSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { changesDir } from '../../core/daemon/changes.ts';
import { leaseFile, suspendLease } from '../../core/daemon/lease.ts';
import { bestEffort, listDir, STAGING_SUFFIX, statOf } from '../../core/system/files.ts';
import type { Paths } from '../../core/system/paths.ts';
import { ANSWERS } from '../../plugin/request.ts';

const NEWLINE = 0x0a;
const REQUEST_SUFFIX = '.request';

/** Removes what an earlier daemon left, and creates a lease that no caller trusts yet. */
export function resetDrawingFiles(paths: Paths, now: number): void {
  mkdirSync(changesDir(paths), { recursive: true, mode: 0o700 });
  writeFileSync(leaseFile(paths), '', { flag: 'a', mode: 0o600 });
  suspendLease(paths, now);
  for (const name of listDir(paths.drawings).filter((file) => file.includes('.')))
    bestEffort(() => unlinkSync(`${paths.drawings}/${name}`));
}

export function removeDrawingFiles({ drawings }: Paths): void {
  rmSync(drawings, { recursive: true, force: true });
}

/** Returns each waiting request's line, with its line break, by the caller's name. */
export function takeRequests({ drawings }: Paths): Map<string, Buffer> {
  const requests = new Map<string, Buffer>();
  for (const name of listDir(drawings).filter((file) => file.endsWith(REQUEST_SUFFIX))) {
    bestEffort(() => {
      const line = readFileSync(`${drawings}/${name}`);
      // A shell cannot rename without starting a process, so a request may still be being written.
      if (line.at(-1) !== NEWLINE) return;
      unlinkSync(`${drawings}/${name}`);
      requests.set(name.slice(0, -REQUEST_SUFFIX.length), line);
    });
  }
  return requests;
}

export function readAskedTime({ drawings }: Paths, name: string): number {
  return statOf(`${drawings}/${name}.asked`)?.mtimeMs ?? 0;
}

/** Without `text`, the request is declined. No folder is created, so a deleted home stays deleted. */
export function saveDrawing(
  { drawings }: Paths,
  name: string,
  request: Buffer,
  text: string | undefined,
): void {
  const file = `${drawings}/${name}.drawing`;
  const answer = text === undefined ? `${ANSWERS.declined}\n` : `${ANSWERS.drawn}\n${text}`;
  writeFileSync(file + STAGING_SUFFIX, Buffer.concat([request, Buffer.from(answer)]), { mode: 0o600 });
  renameSync(file + STAGING_SUFFIX, file);
}

export function removeCallerFiles({ drawings }: Paths, name: string): void {
  for (const kind of ['drawing', 'asked']) rmSync(`${drawings}/${name}.${kind}`, { force: true });
}
