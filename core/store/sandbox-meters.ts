// Stores the usage meters that sandboxes report: one file per account and window, whichever sandbox sent it.
import { unlinkSync } from 'node:fs';
import { hashedKey } from '../base/hashed-key.ts';
import { idOf, isCurrent } from '../model/meters.ts';
import { mergeSandboxReading, MOST_SANDBOX_METERS, type SandboxReading } from '../model/sandbox-meters.ts';
import { bestEffort, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { readMeterFiles, SANDBOX_FILE_PREFIX } from './meter-files.ts';

/** Over the limit, the meters that were confirmed longest ago go, so that junk cannot keep a new one out. */
export function updateSandboxMeters(paths: Paths, readings: readonly SandboxReading[], now: number): void {
  if (readings.length === 0) return;
  const stored = readMeterFiles(paths, now).fromSandboxes;
  const merged = new Map(stored);
  const current = readings.filter(({ meter }) => isCurrent(meter, now));
  // Oldest first, so that each sandbox's last report is the one that is remembered.
  for (const reading of current.sort((a, b) => a.meter.at - b.meter.at)) {
    const name = `${hashedKey(SANDBOX_FILE_PREFIX, idOf(reading.meter))}.json`;
    merged.set(name, mergeSandboxReading(merged.get(name), reading, now));
  }
  const latestFirst = [...merged].sort(([, a], [, b]) => b.meter.at - a.meter.at);
  const kept = new Map(latestFirst.slice(0, MOST_SANDBOX_METERS));
  for (const name of stored.keys())
    if (!kept.has(name)) bestEffort(() => unlinkSync(`${paths.meters}/${name}`));
  for (const [name, entry] of kept) {
    if (entry === stored.get(name)) continue;
    const meter = { ...entry.meter, isDatedByApi: undefined };
    const content = JSON.stringify({ version: 1, meter, reports: entry.reports });
    bestEffort(() => writeAtomically(`${paths.meters}/${name}`, content));
  }
}
