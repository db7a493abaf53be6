// An alert is sent by whichever run creates its file, so overlapping runs need no lock.
import { existsSync, mkdirSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { hasCode } from '../core/base/errors.ts';
import { listDir, statOf, tidy } from '../core/system/files.ts';
import type { Paths } from '../core/system/paths.ts';
import type { Claim } from './due.ts';

const VERSION = 'v1';
/** A run that looked at the board earlier may still be about to claim the same alert. */
const KEEP_MS = 60_000;

/** How long an alert for the tab in front waits before that is checked again. */
const PUT_OFF_MS = 15_000;

function fileOf(paths: Paths, { key, start, round }: Claim): string {
  return `${paths.alerts}/${VERSION}.${key}.${start}.${round}`;
}

export function readClaims(paths: Paths, now: number): Map<string, Claim[]> {
  const claims = new Map<string, Claim[]>();
  for (const name of existsSync(paths.alerts) ? listDir(paths.alerts) : []) {
    const [version, key = '', start, round, putOffAt] = name.split('.');
    if (putOffAt && Math.abs(now - Number(putOffAt)) >= PUT_OFF_MS)
      tidy(() => unlinkSync(`${paths.alerts}/${name}`));
    else if (version === VERSION)
      claims.set(key, [...(claims.get(key) ?? []), { key, start: Number(start), round: Number(round) }]);
  }
  return claims;
}

export function putOff(paths: Paths, claim: Claim, now: number): void {
  renameSync(fileOf(paths, claim), `${fileOf(paths, claim)}.${now}`);
}

/** False if another run got there first. */
export function stake(paths: Paths, claim: Claim): boolean {
  mkdirSync(paths.alerts, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(fileOf(paths, claim), '', { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  }
}

export function release(paths: Paths, claim: Claim, now: number): void {
  const file = fileOf(paths, claim);
  tidy(() => {
    if (now - (statOf(file)?.mtimeMs ?? now) > KEEP_MS) unlinkSync(file);
  });
}
