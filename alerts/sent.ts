// Records each sent alert as an empty file. Only the run that creates the file sends the alert, so
// overlapping runs need no lock.
import { existsSync, mkdirSync, renameSync, unlinkSync, writeFileSync } from 'node:fs';
import { hasCode } from '../core/base/errors.ts';
import { bestEffort, listDir, statOf } from '../core/system/files.ts';
import type { Paths } from '../core/system/paths.ts';
import type { AlertId } from './due.ts';

const VERSION = 'v1';
/**
 * The least time for which an alert's file is kept. A run that read the board earlier may still be about to
 * send the same alert.
 */
const KEEP_MS = 60_000;

/** How long an alert is deferred while its session's tab is in front, before the tab is checked again. */
const DEFER_MS = 15_000;

function fileOf(paths: Paths, { key, start, round }: AlertId): string {
  return `${paths.alerts}/${VERSION}.${key}.${start}.${round}`;
}

export function readSent(paths: Paths, now: number): Map<string, AlertId[]> {
  const sentAlerts = new Map<string, AlertId[]>();
  for (const name of existsSync(paths.alerts) ? listDir(paths.alerts) : []) {
    const [version, key = '', start, round, deferredAt] = name.split('.');
    if (deferredAt && Math.abs(now - Number(deferredAt)) >= DEFER_MS)
      bestEffort(() => unlinkSync(`${paths.alerts}/${name}`));
    else if (version === VERSION)
      sentAlerts.set(key, [
        ...(sentAlerts.get(key) ?? []),
        { key, start: Number(start), round: Number(round) },
      ]);
  }
  return sentAlerts;
}

export function defer(paths: Paths, id: AlertId, now: number): void {
  renameSync(fileOf(paths, id), `${fileOf(paths, id)}.${now}`);
}

/** Records the alert as sent. Returns false if another run has already done so. */
export function markSent(paths: Paths, id: AlertId): boolean {
  mkdirSync(paths.alerts, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(fileOf(paths, id), '', { flag: 'wx', mode: 0o600 });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  }
}

export function forgetSent(paths: Paths, id: AlertId, now: number): void {
  const file = fileOf(paths, id);
  bestEffort(() => {
    if (now - (statOf(file)?.mtimeMs ?? now) > KEEP_MS) unlinkSync(file);
  });
}
