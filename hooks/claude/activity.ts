// Joins the work in a session's own transcript with that of its subagents.
import * as z from 'zod/mini';
import { lazy } from '../../core/base/lazy.ts';
import type { SessionInfo } from '../../core/model/events.ts';
import type { Activity, Recap } from '../../core/model/recap.ts';
import { type Cache, readJsonCached } from '../../core/system/cache.ts';
import { listDir, statOf } from '../../core/system/files.ts';
import { readTranscriptSummary, subagentDir, subagentTranscript } from './transcript.ts';
import type { TranscriptSummary } from './transcript-summary.ts';
import { NO_WORK, type TurnWork } from './turn-work.ts';

const taskSchema = lazy(() => z.object({ status: z.string() }));

/** A prompt's hook and its line in the transcript are written a moment apart. */
const PROMPT_LAG_MS = 2000;
const ENDS_A_TURN = ['finished', 'failed', 'interrupted'];

export function readActivity(
  id: string,
  { transcript, configDir }: SessionInfo,
  summary: TranscriptSummary,
  promptedAt: number,
  cache: Cache,
): Activity | undefined {
  if (!transcript || !summary.work.lastAt) return undefined;
  const endedAt = summary.turns.findLast(({ type }) => ENDS_A_TURN.includes(type))?.at ?? 0;
  // The transcript does not have the new turn yet. A prompt typed before the old one ended is only queued.
  const isBehind =
    endedAt >= summary.work.lastAt && promptedAt > Math.max(endedAt, summary.work.lastAt + PROMPT_LAG_MS);
  const work = isBehind
    ? { ...NO_WORK, startedAt: promptedAt, lastAt: promptedAt, tasks: summary.work.tasks }
    : summary.work;
  const { startedAt, waited, longestPause, pending, checks, recovered } = work;
  const stillAtWork = (work.background ?? []).filter(
    (agent) => (statOf(subagentTranscript(transcript, agent))?.mtimeMs ?? 0) > (startedAt ?? 0),
  );
  const subagents = [...new Set([...work.subagents, ...stillAtWork])].map(
    (agent) => readTranscriptSummary(subagentTranscript(transcript, agent), cache, true).work,
  );
  const all = [...subagents, work];
  const total = (count: (one: TurnWork) => number): number => all.reduce((sum, one) => sum + count(one), 0);

  const runningSubagents =
    summary.backgroundSubagents.length + pending.filter(({ doing }) => doing.verb === 'delegating').length;
  const recap: Recap = {
    files: new Set(all.flatMap(({ files }) => files)).size,
    added: total(({ added }) => added),
    removed: total(({ removed }) => removed),
    isPartial: all.some(({ isPartial, lastAt }) => isPartial || !lastAt),
    // Not the subagents': those ran on a part of the work, at some moment in between.
    checks,
    recovered,
    steps: [...new Set(all.flatMap(({ steps }) => steps))],
    tasks: countOf(work.tasks ? Object.values(work.tasks) : tasksOnDisk(`${configDir}/tasks/${id}`, cache)),
  };
  const lastAt = Math.max(work.lastAt, runningSubagents > 0 ? lastWriteIn(subagentDir(transcript)) : 0);
  const hasEnded = endedAt > (startedAt ?? 0);
  const doing = pending.at(-1)?.doing ?? null;
  return { recap, startedAt, hasEnded, lastAt, waited, longestPause, runningSubagents, doing };
}

function countOf(tasks: boolean[]): Recap['tasks'] {
  return tasks.length > 0 ? { done: tasks.filter(Boolean).length, total: tasks.length } : null;
}

function tasksOnDisk(dir: string, cache: Cache): boolean[] {
  const names = statOf(dir) ? listDir(dir).filter((name) => name.endsWith('.json')) : [];
  return names
    .flatMap((name) => readJsonCached(`${dir}/${name}`, taskSchema, cache) ?? [])
    .map(({ status }) => status === 'completed');
}

function lastWriteIn(dir: string): number {
  return Math.max(0, ...listDir(dir).map((name) => statOf(`${dir}/${name}`)?.mtimeMs ?? 0));
}
