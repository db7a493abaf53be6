import type { Evidence } from '../../core/model/evidence.ts';
import { replay } from '../../core/model/timeline.ts';
import type { ObserverContext } from '../agent.ts';
import { findRunningSessions, hookEvidence } from '../shared/live-sessions.ts';

/** Esc may fire no hook, so a conversation that is silent for this long loses its priority for the row. */
const LONGEST_SILENCE_MS = 2 * 60_000;

/**
 * Subagents report under ids of their own with no link to a parent, and no conversation reports its end. So
 * each process gets one row, which shows the running conversation whose turn began first, or else the one
 * heard from last. A conversation that failed displaces any that was heard from before it.
 */
export function observeAntigravity(context: ObserverContext): Evidence[] {
  const byProcess = new Map<number, { evidence: Evidence; runningSince: number }>();
  for (const session of findRunningSessions(context)) {
    const evidence = hookEvidence(session);
    const { turn, running, subagents } = replay(evidence.hookEvents);
    const isRunning =
      (running || subagents.length > 0) && context.system.now() - session.lastEventAt < LONGEST_SILENCE_MS;
    const runningSince = turn && isRunning ? turn.at : Infinity;
    const chosen = byProcess.get(evidence.info.pid);
    if (!chosen || runningSince <= chosen.runningSince || turn?.type === 'failed')
      byProcess.set(evidence.info.pid, { evidence, runningSince });
  }
  return [...byProcess.values()].map(({ evidence }) => evidence);
}
