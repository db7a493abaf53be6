import type { Evidence } from '../../core/model/evidence.ts';
import { replay } from '../../core/model/timeline.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, runningSessions } from '../shared/live-sessions.ts';

/** Esc may fire nothing, so a silent conversation must not keep the row for ever. */
const PATIENCE_MS = 2 * 60_000;

/**
 * Subagents report under ids of their own with no link to a parent, and no conversation reports its end. So a
 * process is one row: the conversation whose turn began first and still runs, or else the one heard from last.
 */
export function observeAntigravity(context: ObserverContext): Evidence[] {
  const byProcess = new Map<number, { evidence: Evidence; runningSince: number }>();
  for (const evidence of runningSessions(context).map(hookEvidence)) {
    const { turn, running, subagents } = replay(evidence.hookEvents);
    const isRunning =
      (running || subagents.length > 0) && context.system.now() - evidence.openedAt < PATIENCE_MS;
    const runningSince = turn && isRunning ? turn.at : Infinity;
    const rival = byProcess.get(evidence.info.pid);
    if (!rival || runningSince <= rival.runningSince || turn?.type === 'failed')
      byProcess.set(evidence.info.pid, { evidence, runningSince });
  }
  return [...byProcess.values()].map(({ evidence }) => evidence);
}
