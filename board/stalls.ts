// Whether a working session is slow or has stalled, by what is usual in its project.
import type { Evidence } from '../core/model/evidence.ts';
import type { DerivedState, ObservedSession } from '../core/model/session.ts';
import { readTurnStats } from '../core/store/turn-stats.ts';
import { statOf } from '../core/system/files.ts';
import type { ReadContext } from './context.ts';

const MINUTE = 60_000;
const STALL_MS = { least: MINUTE, unlearned: 5 * MINUTE, most: 30 * MINUTE };
/** With no tool running, the model is thinking, and may do so for this long. */
const THINKING_MS = 15 * MINUTE;
const TIMES_THE_USUAL = 3;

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
  const isToolRunning = activity?.doing && activity.runningSubagents === 0;
  const limit = config.STALL_SECONDS * 1000 || (isToolRunning ? forTool : Math.max(forTool, THINKING_MS));
  return {
    quietFrom: quiet > limit ? quietFrom : null,
    isSlow: usual !== undefined && length > Math.max(MINUTE, usual.length * TIMES_THE_USUAL),
  };
}
