// Finds the transcripts of Claude Code's sessions and subagents, and reads their summaries.
import type { Cache } from '../../core/system/cache.ts';
import { listDir, statOf } from '../../core/system/files.ts';
import { type LineReducer, tailFile } from '../../core/system/tail.ts';
import type { RegistryEntry } from './registry.ts';
import { EMPTY_SUMMARY, summariseLines, type TranscriptSummary } from './transcript-summary.ts';
import { NO_WORK } from './turn-work.ts';

function transcriptReducer(isSubagent: boolean): LineReducer<TranscriptSummary> {
  return {
    name: 'transcript',
    empty: EMPTY_SUMMARY,
    fold: (summary, lines) => summariseLines(summary, lines, isSubagent),
    // When lines had to be skipped, only the titles from before them are sure to be still valid.
    afterGap({ customTitle, aiTitle }, readHead) {
      const head = aiTitle ? EMPTY_SUMMARY : readHead();
      return {
        ...EMPTY_SUMMARY,
        customTitle: customTitle ?? head.customTitle,
        aiTitle: aiTitle ?? head.aiTitle,
        work: { ...NO_WORK, isPartial: true, tasks: null },
      };
    },
  };
}

export function readTranscriptSummary(
  file: string | null,
  cache: Cache,
  isSubagent = false,
): TranscriptSummary {
  return tailFile(file, transcriptReducer(isSubagent), cache);
}

export function subagentDir(main: string): string {
  return `${main.replace(/\.jsonl$/, '')}/subagents`;
}

export function subagentTranscript(main: string, subagent: string): string {
  return `${subagentDir(main)}/agent-${subagent.replaceAll('/', '')}.jsonl`;
}

/**
 * Finds the transcript of a session that no hook has reported. The project folder's name can only be guessed,
 * but the file's name is unique, so the fallback is to search every project folder.
 */
export function findTranscript(
  { configDir, cwd, id, process, status }: RegistryEntry,
  cache: Cache,
): string | null {
  const projects = `${configDir}/projects`;
  const inFolder = (folder: string): string => `${projects}/${folder}/${id.replaceAll('/', '')}.jsonl`;
  try {
    const likely = inFolder(cwd.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200));
    if (cache.sources.statOf(likely)) return likely;

    // The file only appears during a turn, so a search that failed is not repeated while the session is idle.
    const searches = cache.table<{ searchedAt: number; file: string | null }>('search');
    const last = searches.get(id);
    if (last && (last.file || (status?.phase === 'idle' && last.searchedAt === process.seenAt)))
      return last.file;
    const file = listDir(projects).map(inFolder).find(statOf) ?? null;
    if (last?.searchedAt !== process.seenAt || file) searches.set(id, { searchedAt: process.seenAt, file });
    return file;
  } catch {
    return null;
  }
}
