import type { Evidence } from '../../core/model/evidence.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, runningSessions } from '../shared/live-sessions.ts';

export function observeReports(context: ObserverContext): Evidence[] {
  return runningSessions(context).map((session) => {
    const evidence = hookEvidence(session);
    const { agent = evidence.agent, task = null } = session.info.script ?? {};
    // Two reports that overlap can both be left, and then the later one counts.
    return { ...evidence, agent, prompt: task, hookEvents: evidence.hookEvents.slice(-1) };
  });
}
