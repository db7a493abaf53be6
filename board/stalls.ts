// Whether a working session is slow or has stalled, by what is usual in its project.
import type { Config } from '../core/config/settings.ts';
import type { DerivedState, Evidence, ObservedSession } from '../core/model/session.ts';
import { readTurnStats, recordTurn } from '../core/store/turn-stats.ts';
import type { Cache } from '../core/system/cache.ts';
import { statOf } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';

const MINUTE = 60_000;
const STALL_MS = { least: MINUTE, unlearned: 5 * MINUTE, most: 30 * MINUTE };
/** With no tool running, the model is thinking, and may do so for this long. */
const THINKING_MS = 15 * MINUTE;
const TIMES_THE_USUAL = 3;

export interface ReadContext {
  system: System;
  config: Config;
  cache: Cache;
  now: number;
}

type StallStatus = Pick<ObservedSession, 'quietFrom' | 'isSlow'>;

const NOT_STALLED: StallStatus = { quietFrom: null, isSlow: false };

export function readStallStatus(
  { activity, info }: Evidence,
  { state, since }: DerivedState,
  project: string,
  readContext: ReadContext,
): StallStatus {
  const { system, config, cache, now } = readContext;
  const lastSign =
    state === 'working' && (activity?.lastAt ?? (info.transcript && statOf(info.transcript)?.mtimeMs));
  if (!lastSign) return NOT_STALLED;
  const quietFrom = Math.max(0, Math.round(lastSign - since));
  const quiet = now - since - quietFrom;
  const sincePrompt = activity?.startedAt ? now - activity.startedAt - activity.waited : 0;
  const length = activity?.hasEnded ? Math.min(sincePrompt, now - since) : sincePrompt;

  const usual = Math.max(quiet, length) > MINUTE ? readTurnStats(system.paths, project, cache) : undefined;
  const forTool = usual
    ? Math.min(Math.max(usual.pause * TIMES_THE_USUAL, STALL_MS.least), STALL_MS.most)
    : STALL_MS.unlearned;
  const isToolRunning = activity?.doing && activity.agents === 0;
  const limit = config.STALL_SECONDS * 1000 || (isToolRunning ? forTool : Math.max(forTool, THINKING_MS));
  return {
    quietFrom: quiet > limit ? quietFrom : null,
    isSlow: usual !== undefined && length > Math.max(MINUTE, usual.length * TIMES_THE_USUAL),
  };
}

export function learnFrom(
  { activity, info, id }: Evidence,
  { reason, since }: DerivedState,
  project: string,
  { system, cache }: ReadContext,
): void {
  if (reason !== 'done' || !activity?.startedAt || activity.recap.isPartial || info.launch === 'unattended')
    return;
  const { startedAt, lastAt, waited, longestPause: pause } = activity;
  const learned = cache.table<number>('learned');
  if (learned.get(id) === startedAt || !statOf(system.paths.home)) return;
  learned.set(id, startedAt);
  // The last reply reaches the transcript just after the turn's end is reported.
  recordTurn(system.paths, project, {
    startedAt,
    length: Math.max(lastAt, since) - startedAt - waited,
    pause,
  });
}
