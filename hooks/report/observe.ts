import type { Evidence } from '../../core/model/session.ts';
import type { Survey } from '../agent.ts';
import { hookEvidence, runningSessions } from '../shared/live-sessions.ts';

export function observeReports(survey: Survey): Evidence[] {
  return runningSessions(survey).map((session) => {
    const evidence = hookEvidence(session);
    const { agent = evidence.agent, task = null } = session.facts.script ?? {};
    // Two reports that overlap can both be left, and then the later one counts.
    return { ...evidence, agent, prompt: task, hookEvents: evidence.hookEvents.slice(-1) };
  });
}
