// Decides whether a working session is slow or has stalled, compared with what is usual in its project.
import type { Evidence } from '../core/model/evidence.ts';
import type { DerivedState, ObservedSession } from '../core/model/session.ts';
import { readTurnStats } from '../core/store/turn-stats.ts';
import { withErrorsAsMissing } from '../core/system/sources.ts';
import type { ReadContext } from './context.ts';

const MINUTE = 60_000;
const STALL_MS = { least: MINUTE, withoutStats: 5 * MINUTE, most: 30 * MINUTE };
/** With no tool running, the model is thinking, and may be silent this long without counting as stalled. */
const THINKING_MS = 15 * MINUTE;
const TIMES_THE_USUAL = 3;

type StallStatus = Pick<ObservedSession, 'quietFrom' | 'isSlow'>;

const NOT_STALLED: StallStatus = { quietFrom: null, isSlow: false };

export function readStallStatus(
  { activity, info, isInApprovedCall }: Evidence,
  { state, since }: DerivedState,
  project: string,
  readContext: ReadContext,
): StallStatus {
  const { system, config, cache, now } = readContext;
  const { statOf } = withErrorsAsMissing(cache.sources);
  const lastActiveAt =
    state === 'working' && (activity?.lastAt ?? (info.transcript && statOf(info.transcript)?.mtimeMs));
  if (!lastActiveAt || isInApprovedCall) return NOT_STALLED;
  const quietFrom = Math.max(0, Math.round(lastActiveAt - since));
  const quietMs = now - since - quietFrom;
  const sincePrompt = activity?.startedAt ? now - activity.startedAt - activity.waited : 0;
  const turnLength = activity?.hasEnded ? Math.min(sincePrompt, now - since) : sincePrompt;

  const usual =
    Math.max(quietMs, turnLength) > MINUTE ? readTurnStats(system.paths, project, cache) : undefined;
  const toolLimit = usual
    ? Math.min(Math.max(usual.pause * TIMES_THE_USUAL, STALL_MS.least), STALL_MS.most)
    : STALL_MS.withoutStats;
  const isToolRunning = activity?.doing && activity.runningSubagents === 0;
  const limit = config.STALL_SECONDS * 1000 || (isToolRunning ? toolLimit : Math.max(toolLimit, THINKING_MS));
  return {
    quietFrom: quietMs > limit ? quietFrom : null,
    isSlow: usual !== undefined && turnLength > Math.max(MINUTE, usual.length * TIMES_THE_USUAL),
  };
}
