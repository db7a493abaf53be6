// Observes the sessions that scripts report with `claudebar report`.
import type { Evidence } from '../../core/model/evidence.ts';
import type { ObserverContext } from '../agent.ts';
import { findRunningSessions, hookEvidence } from '../shared/live-sessions.ts';

export function observeReports(context: ObserverContext): Evidence[] {
  return findRunningSessions(context).map((session) => {
    const evidence = hookEvidence(session);
    const { agent = evidence.agent, task = null } = session.info.script ?? {};
    // Two script reports that run at the same time can both stay in the event log. The later one counts.
    return { ...evidence, agent, prompt: task, hookEvents: evidence.hookEvents.slice(-1) };
  });
}
