// Usage meters: how much of each quota is used. One file per account and time window outlives the sessions.
import { unlinkSync } from 'node:fs';
import { hashedKey } from '../base/hashed-key.ts';
import type { Meter } from '../model/board.ts';
import { idOf, inMeterOrder, isCurrent, mergeReading } from '../model/meters.ts';
import type { Cache } from '../system/cache.ts';
import { bestEffort, writeAtomically } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';
import { type MeterFiles, readMeterFiles } from './meter-files.ts';

/** The stored meters with this machine's new readings merged in. */
interface MergedMeters extends MeterFiles {
  changed: Set<string>;
}

export interface CurrentMeters {
  own: Meter[];
  fromSandboxes: Meter[];
}

function mergeWithStored(paths: Paths, readings: readonly Meter[], now: number, cache?: Cache): MergedMeters {
  const files = readMeterFiles(paths, now, cache);
  const { own } = files;
  const changed = new Set<string>();
  for (const reading of readings.filter((meter) => isCurrent(meter, now))) {
    const name = `${hashedKey('meter', idOf(reading))}.json`;
    const percent = Math.min(100, Math.max(0, reading.percent));
    const meter = mergeReading(own.get(name), { ...reading, percent }, now);
    if (meter !== own.get(name)) changed.add(name);
    own.set(name, meter);
  }
  return { ...files, changed };
}

/** Every meter that has not been reset, as it stands after `readings`. Nothing is written. */
export function readMeters(
  paths: Paths,
  readings: readonly Meter[],
  now: number,
  cache?: Cache,
): CurrentMeters {
  const { own, fromSandboxes } = mergeWithStored(paths, readings, now, cache);
  return {
    own: [...own.values()].sort(inMeterOrder),
    fromSandboxes: [...fromSandboxes.values()].map(({ meter }) => meter),
  };
}

/** Stores this machine's new readings, and removes all meters that have been reset. */
export function updateMeters(paths: Paths, readings: readonly Meter[], now: number, cache?: Cache): void {
  const { own, changed, obsolete } = mergeWithStored(paths, readings, now, cache);
  for (const name of obsolete) bestEffort(() => unlinkSync(`${paths.meters}/${name}`));
  for (const name of changed) {
    const content = JSON.stringify({ ...own.get(name), isDatedByApi: undefined, version: 1 });
    bestEffort(() => writeAtomically(`${paths.meters}/${name}`, content));
  }
}
