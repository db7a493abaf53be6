// Joins the work in a session's own transcript with that of its subagents.
import * as z from 'zod/mini';
import { type Cache, parseOnce } from '../../core/system/cache.ts';
import type { Facts } from '../../core/model/events.ts';
import { listDir, statOf } from '../../core/system/files.ts';
import { once } from '../../core/base/lazy.ts';
import type { Activity, Recap } from '../../core/model/recap.ts';
import type { Digest } from './transcript-summary.ts';
import { readDigest, subagentDir, subagentTranscript } from './transcript.ts';
import { NO_WORK, type Work } from './turn-work.ts';

const taskSchema = once(() => z.object({ status: z.string() }));

/** A prompt's hook and its line in the transcript are written a moment apart. */
const PROMPT_LAG_MS = 2000;
const ENDS_A_TURN = ['finished', 'failed', 'interrupted'];

export function activityOf(
  id: string,
  { transcript, configDir }: Facts,
  digest: Digest,
  promptedAt: number,
  cache: Cache,
): Activity | undefined {
  if (!transcript || !digest.work.lastAt) return undefined;
  const endedAt = digest.turns.findLast(({ type }) => ENDS_A_TURN.includes(type))?.at ?? 0;
  // The transcript does not have the new turn yet. A prompt typed before the old one ended is only queued.
  const isBehind =
    endedAt >= digest.work.lastAt && promptedAt > Math.max(endedAt, digest.work.lastAt + PROMPT_LAG_MS);
  const work = isBehind
    ? { ...NO_WORK, startedAt: promptedAt, lastAt: promptedAt, tasks: digest.work.tasks }
    : digest.work;
  const { startedAt, waited, longestPause, pending, checks, recovered } = work;
  const stillAtWork = (work.background ?? []).filter(
    (agent) => (statOf(subagentTranscript(transcript, agent))?.mtimeMs ?? 0) > (startedAt ?? 0),
  );
  const helpers = [...new Set([...work.helpers, ...stillAtWork])].map(
    (agent) => readDigest(subagentTranscript(transcript, agent), cache, true).work,
  );
  const all = [...helpers, work];
  const total = (count: (one: Work) => number): number => all.reduce((sum, one) => sum + count(one), 0);

  const agents = digest.agentsOut.length + pending.filter(({ doing }) => doing.verb === 'delegating').length;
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
  const lastAt = Math.max(work.lastAt, agents > 0 ? lastWriteIn(subagentDir(transcript)) : 0);
  const hasEnded = endedAt > (startedAt ?? 0);
  const doing = pending.at(-1)?.doing ?? null;
  return { recap, startedAt, hasEnded, lastAt, waited, longestPause, agents, doing };
}

function countOf(tasks: boolean[]): Recap['tasks'] {
  return tasks.length > 0 ? { done: tasks.filter(Boolean).length, total: tasks.length } : null;
}

function tasksOnDisk(dir: string, cache: Cache): boolean[] {
  const names = statOf(dir) ? listDir(dir).filter((name) => name.endsWith('.json')) : [];
  return names
    .flatMap((name) => parseOnce(`${dir}/${name}`, taskSchema, cache) ?? [])
    .map(({ status }) => status === 'completed');
}

function lastWriteIn(dir: string): number {
  return Math.max(0, ...listDir(dir).map((name) => statOf(`${dir}/${name}`)?.mtimeMs ?? 0));
}
