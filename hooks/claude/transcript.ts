import type { Cache } from '../../core/system/cache.ts';
import { listDir, statOf } from '../../core/system/files.ts';
import { type LineReducer, tailFile } from '../../core/system/tail.ts';
import type { RegistryEntry } from './registry.ts';
import { EMPTY_SUMMARY, summariseLines, type TranscriptSummary } from './transcript-summary.ts';
import { NO_WORK } from './turn-work.ts';

function summaryOf(isSubagent: boolean): LineReducer<TranscriptSummary> {
  return {
    name: 'transcript',
    empty: EMPTY_SUMMARY,
    fold: (summary, lines) => summariseLines(summary, lines, isSubagent),
    // Of what came before a gap, only the titles are still sure to hold.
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
  return tailFile(file, summaryOf(isSubagent), cache);
}

export function subagentDir(main: string): string {
  return `${main.replace(/\.jsonl$/, '')}/subagents`;
}

export function subagentTranscript(main: string, agent: string): string {
  return `${subagentDir(main)}/agent-${agent.replaceAll('/', '')}.jsonl`;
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
    if (last && (last.file || (status?.phase === 'idle' && last.searchedAt === process.seenAt)))
      return last.file;
    const file = listDir(projects).map(inFolder).find(statOf) ?? null;
    if (last?.searchedAt !== process.seenAt || file) searches.set(id, { searchedAt: process.seenAt, file });
    return file;
  } catch {
    return null;
  }
}
