// Whether a working session is slow or has stalled, by what is usual in its project.
import type { Cache } from '../core/system/cache.ts';
import { statOf } from '../core/system/files.ts';
import { habitOf, learn } from '../core/store/turn-stats.ts';
import type { Evidence, Sighting, Verdict } from '../core/model/session.ts';
import type { Config } from '../core/config/settings.ts';
import type { System } from '../core/system/system.ts';

const MINUTE = 60_000;
const STALL_MS = { least: MINUTE, unlearned: 5 * MINUTE, most: 30 * MINUTE };
/** With no tool running, the model is thinking, and may do so for this long. */
const THINKING_MS = 15 * MINUTE;
const TIMES_THE_USUAL = 3;

export interface Scope {
  system: System;
  config: Config;
  cache: Cache;
  now: number;
}

type Pace = Pick<Sighting, 'quietFrom' | 'isSlow'>;

const STEADY: Pace = { quietFrom: null, isSlow: false };

export function paceOf(
  { activity, facts }: Evidence,
  { state, since }: Verdict,
  project: string,
  scope: Scope,
): Pace {
  const { system, config, cache, now } = scope;
  const lastSign =
    state === 'working' && (activity?.lastAt ?? (facts.transcript && statOf(facts.transcript)?.mtimeMs));
  if (!lastSign) return STEADY;
  const quietFrom = Math.max(0, Math.round(lastSign - since));
  const quiet = now - since - quietFrom;
  const sincePrompt = activity?.startedAt ? now - activity.startedAt - activity.waited : 0;
  const length = activity?.hasEnded ? Math.min(sincePrompt, now - since) : sincePrompt;

  const habit = Math.max(quiet, length) > MINUTE ? habitOf(system.paths, project, cache) : undefined;
  const forTool = habit
    ? Math.min(Math.max(habit.pause * TIMES_THE_USUAL, STALL_MS.least), STALL_MS.most)
    : STALL_MS.unlearned;
  const isToolRunning = activity?.doing && activity.agents === 0;
  const limit = config.STALL_SECONDS * 1000 || (isToolRunning ? forTool : Math.max(forTool, THINKING_MS));
  return {
    quietFrom: quiet > limit ? quietFrom : null,
    isSlow: habit !== undefined && length > Math.max(MINUTE, habit.length * TIMES_THE_USUAL),
  };
}

export function learnFrom(
  { activity, facts, id }: Evidence,
  { reason, since }: Verdict,
  project: string,
  { system, cache }: Scope,
): void {
  if (reason !== 'done' || !activity?.startedAt || activity.recap.isPartial || facts.launch === 'unattended')
    return;
  const { startedAt, lastAt, waited, longestPause: pause } = activity;
  const learned = cache.table<number>('learned');
  if (learned.get(id) === startedAt || !statOf(system.paths.home)) return;
  learned.set(id, startedAt);
  // The last reply reaches the transcript just after the turn's end is reported.
  learn(system.paths, project, { startedAt, length: Math.max(lastAt, since) - startedAt - waited, pause });
}
