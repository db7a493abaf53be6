import type { Cache } from '../../core/cache.ts';
import { listDir, statOf } from '../../core/files.ts';
import { readLines } from '../../core/line-reader.ts';
import { type Digest, digestLines, EMPTY_DIGEST } from './digest.ts';
import type { RegistryEntry } from './registry.ts';

// One plain turn writes about 160 KB, so the bounds are in bytes, not lines.
const TAIL_BYTES = 512 * 1024;
const HEAD_BYTES = 256 * 1024;

interface Progress {
  inode: number;
  size: number;
  offset: number;
  digest: Digest;
}

/** Reads only what was appended since the last look, and never more than the bounds. */
export function readDigest(file: string, cache: Cache, isSubagent = false): Digest {
  try {
    const stats = statOf(file);
    if (!stats?.isFile()) return EMPTY_DIGEST;
    const progress = cache.table<Progress>('transcript');
    const cached = progress.get(file);
    const known = cached?.inode === stats.ino && cached.size <= stats.size ? cached : undefined;
    if (known?.size === stats.size) return known.digest;

    const { lines, end, skipped } = readLines(file, known?.offset ?? 0, stats.size, TAIL_BYTES);
    const before = known?.digest ?? EMPTY_DIGEST;
    // Of what came before a gap, only the titles are still sure to hold.
    const start = skipped ? titlesOf(before.aiTitle ? before : readHead(file, before)) : before;
    const digest = digestLines(start, lines, isSubagent);
    progress.set(file, { inode: stats.ino, size: stats.size, offset: end, digest });
    return digest;
  } catch {
    // A transcript only refines what hooks and the registry say.
    return EMPTY_DIGEST;
  }
}

function readHead(file: string, known: Digest): Digest {
  const head = digestLines(EMPTY_DIGEST, readLines(file, 0, HEAD_BYTES, HEAD_BYTES).lines, false);
  return { ...head, customTitle: known.customTitle ?? head.customTitle };
}

function titlesOf({ customTitle, aiTitle }: Digest): Digest {
  return { ...EMPTY_DIGEST, customTitle, aiTitle };
}

export function subagentTranscript(main: string, agent: string): string {
  return `${main.replace(/\.jsonl$/, '')}/subagents/agent-${agent.replaceAll('/', '')}.jsonl`;
}

/** For a session that no hook has reported. The folder's name is only a guess, but the file's name is unique. */
export function findTranscript(
  { configDir, cwd, id, process, status }: RegistryEntry,
  cache: Cache,
): string | null {
  const projects = `${configDir}/projects`;
  const inFolder = (folder: string): string => `${projects}/${folder}/${id.replaceAll('/', '')}.jsonl`;
  try {
    const likely = inFolder(cwd.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200));
    if (statOf(likely)) return likely;

    // The file appears during the first turn, so an idle session is searched for once.
    const searches = cache.table<{ searchedAt: number; file: string | null }>('search');
    const last = searches.get(id);
    if (last && (last.file || (status?.activity === 'idle' && last.searchedAt === process.seenAt)))
      return last.file;
    const file = listDir(projects).map(inFolder).find(statOf) ?? null;
    if (last?.searchedAt !== process.seenAt || file) searches.set(id, { searchedAt: process.seenAt, file });
    return file;
  } catch {
    return null;
  }
}
