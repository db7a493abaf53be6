// The files through which the launcher and the daemon talk. Each caller has three, which share a name:
//   <name>.asked    its time says when the caller last ran
//   <name>.request  left by the caller when it has something new, and removed by the daemon
//   <name>.drawing  the start of the request that it answers, and then the text to print
import { mkdirSync, readFileSync, renameSync, rmSync, unlinkSync, writeFileSync } from 'node:fs';
import { changesDir } from '../../core/daemon/changes.ts';
import { leaseFile, suspendLease } from '../../core/daemon/lease.ts';
import { bestEffort, listDir, STAGING_SUFFIX, statOf } from '../../core/system/files.ts';
import type { Paths } from '../../core/system/paths.ts';
import { DECLINED } from '../../plugin/request.ts';

const REQUEST_LINES = 3;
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

/** The shell compares bytes, which need not be valid UTF-8, and Latin-1 keeps them as they are. */
function linesOf(request: Buffer): string[] {
  return request.toString('latin1').split('\n').slice(0, -1);
}

/** Returns each waiting request, by the caller's name. */
export function takeRequests({ drawings }: Paths): Map<string, Buffer> {
  const requests = new Map<string, Buffer>();
  for (const name of listDir(drawings).filter((file) => file.endsWith(REQUEST_SUFFIX))) {
    bestEffort(() => {
      const request = readFileSync(`${drawings}/${name}`);
      // A shell cannot rename without starting a process, so a request may still be being written.
      if (linesOf(request).length < REQUEST_LINES) return;
      unlinkSync(`${drawings}/${name}`);
      requests.set(name.slice(0, -REQUEST_SUFFIX.length), request);
    });
  }
  return requests;
}

/** The names of the callers that have a saved drawing. */
export function listDrawn({ drawings }: Paths): string[] {
  return listDir(drawings).flatMap((file) => /^(.*)\.drawing$/.exec(file)?.[1] ?? []);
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
  const [first, reply] = linesOf(request);
  const header = Buffer.from(`${first}\n${text === undefined ? DECLINED : reply}\n`, 'latin1');
  writeFileSync(file + STAGING_SUFFIX, Buffer.concat([header, Buffer.from(text ?? '')]), { mode: 0o600 });
  // ext4 flushes a file to the disk when it is renamed over another. A caller who finds none asks and waits.
  bestEffort(() => unlinkSync(file));
  renameSync(file + STAGING_SUFFIX, file);
}

export function removeCallerFiles({ drawings }: Paths, name: string): void {
  for (const kind of ['drawing', 'asked']) rmSync(`${drawings}/${name}.${kind}`, { force: true });
}
