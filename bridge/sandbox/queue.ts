// The bridge directory, in which a sandbox can put anything and change it at any moment. Nothing here follows
// a link, opens what could block, or reads without a bound.
import fs from 'node:fs';
import { hasCode } from '../../core/base/errors.ts';
import type { System } from '../../core/system/system.ts';
import { removeTrees } from './trees.ts';

export const LARGEST_RECORD_BYTES = 512 * 1024;
const MOST_ENTRIES = 20_000;

export interface QueueEntry {
  name: string;
  /** Bytes, since a name need not be valid UTF-8. */
  path: Buffer;
  stats: fs.Stats;
}

/** Newest first, by the one time that a writer cannot set. */
export function listQueue(dir: string): QueueEntry[] {
  const entries: QueueEntry[] = [];
  const listing = fs.opendirSync(dir, { encoding: 'latin1', bufferSize: 512 });
  try {
    for (let found; entries.length < MOST_ENTRIES && (found = listing.readSync());) {
      const name = Buffer.from(found.name, 'latin1');
      const path = Buffer.concat([Buffer.from(`${dir}/`), name]);
      const stats = fs.lstatSync(path, { throwIfNoEntry: false });
      if (stats) entries.push({ name: name.toString(), path, stats });
    }
  } finally {
    listing.closeSync();
  }
  return entries.sort((a, b) => b.stats.ctimeMs - a.stats.ctimeMs || (a.name < b.name ? 1 : -1));
}

/** Undefined if another importer has taken it. Throws the reason if it is no small regular file. */
export function readEntry({ path, stats }: QueueEntry): string | undefined {
  assertSmallFile(stats);
  let descriptor: number;
  try {
    descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
  try {
    // It may have been swapped since it was listed.
    const opened = fs.fstatSync(descriptor);
    assertSmallFile(opened);
    const buffer = Buffer.allocUnsafe(opened.size);
    return new TextDecoder().decode(buffer.subarray(0, fs.readSync(descriptor, buffer, 0, opened.size, 0)));
  } finally {
    fs.closeSync(descriptor);
  }
}

function assertSmallFile(stats: fs.Stats): void {
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > LARGEST_RECORD_BYTES)
    throw new Error(`it is larger than ${LARGEST_RECORD_BYTES / 1024} KB`);
}

/** Returns those that this run removed, rather than another importer. */
export async function removeEntries(
  dir: string,
  entries: QueueEntry[],
  system: System,
): Promise<Set<QueueEntry>> {
  const removed = new Set<QueueEntry>();
  const trees: string[] = [];
  for (const entry of entries) {
    try {
      if (entry.stats.isDirectory()) {
        // A name of ours, because the sandbox's own must not reach a command.
        const tree = `${dir}/.discarded-${crypto.randomUUID()}`;
        fs.renameSync(entry.path, tree);
        trees.push(tree);
      } else fs.unlinkSync(entry.path);
      removed.add(entry);
    } catch {
      // Gone already, or swapped for something that the next pass deals with.
    }
  }
  await removeTrees(trees, system);
  return removed;
}
