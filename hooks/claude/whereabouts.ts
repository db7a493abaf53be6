// Finds a session's transcript and its folder. Both change when the session enters or leaves a worktree,
// which fires none of our hooks, so what a hook once reported may be out of date.
import path from 'node:path';
import type { Cache } from '../../core/system/cache.ts';
import { DIRECT_SOURCES, withErrorsAsMissing } from '../../core/system/sources.ts';
import type { LiveSession } from './live-sessions.ts';
import type { RegistryEntry } from './registry.ts';
import type { TranscriptSummary } from './transcript-summary.ts';

const LONGEST_FOLDER_NAME = 200;

function transcriptIn(configDir: string, folder: string, id: string): string {
  return `${configDir}/projects/${folder}/${id.replaceAll('/', '')}.jsonl`;
}

/** The name of a project's folder can only be guessed, since a long one is cut and gets a suffix. */
function likelyFolder({ cwd }: Pick<RegistryEntry, 'cwd'>): string {
  return cwd.replace(/[^a-zA-Z0-9]/g, '-').slice(0, LONGEST_FOLDER_NAME);
}

export function isInFolderOf(entry: Pick<RegistryEntry, 'cwd'>, transcript: string | null): boolean {
  return path.basename(path.dirname(transcript ?? '')).slice(0, LONGEST_FOLDER_NAME) === likelyFolder(entry);
}

export function findTranscript(session: LiveSession, cache: Cache): string | null {
  const { entry, stored } = session;
  const reported = stored?.info.transcript ?? null;
  const likely = entry && transcriptIn(entry.configDir, likelyFolder(entry), entry.id);
  const existing = (likely === reported ? [likely] : [likely, reported]).flatMap((file) => {
    const stats = file ? cache.sources.statOf(file) : undefined;
    return file && stats ? [{ file, writtenAt: stats.mtimeMs }] : [];
  });
  const newest = existing.sort((a, b) => b.writtenAt - a.writtenAt)[0]?.file;
  return newest ?? searchProjects(session, cache) ?? reported;
}

/** A transcript's name is unique, so the fallback is to search the folders of all projects. */
function searchProjects({ entry, stored }: LiveSession, cache: Cache): string | null {
  const id = entry ? entry.id : stored.id;
  const configDir = entry ? entry.configDir : stored.info.configDir;
  const searches = cache.table<{ changedAt: number; file: string | null }>('search');
  const last = searches.get(id);
  if (last?.file && cache.sources.statOf(last.file)) return last.file;

  // The file only appears during a turn, so a search that failed is not repeated while nothing happens.
  const changedAt = Math.max(entry?.process.seenAt ?? 0, stored?.lastEventAt ?? 0);
  const hasFailed = last?.changedAt === changedAt && !last.file;
  const isAwaited = !stored && entry?.status?.phase !== 'idle';
  if (!configDir || (hasFailed && !isAwaited)) return null;
  const { listDir, statOf } = withErrorsAsMissing(DIRECT_SOURCES);
  const candidates = listDir(`${configDir}/projects`).map((folder) => transcriptIn(configDir, folder, id));
  const file = candidates.find((candidate) => statOf(candidate)) ?? null;
  if (file || !hasFailed) searches.set(id, { changedAt, file });
  return file;
}

/**
 * The folder that the newest source names. The registry follows neither `cd` nor, in old releases, a
 * worktree, so it counts only if it disagrees with where the hooks last saw the transcript.
 */
export function currentFolder({ entry, stored }: LiveSession, { lastMessage }: TranscriptSummary): string {
  const reported = entry ? (stored?.info.cwd ?? entry.cwd) : stored.info.cwd;
  if (!stored) return reported;
  const hasMoved = entry && entry.cwd !== reported && !isInFolderOf(entry, stored.info.transcript);
  const others = [lastMessage, hasMoved ? { cwd: entry.cwd, at: entry.process.seenAt } : undefined];
  const newer = others.flatMap((source) => (source?.cwd && source.at > stored.lastEventAt ? [source] : []));
  return newer.sort((a, b) => b.at - a.at)[0]?.cwd ?? reported;
}
