import type { SessionEvent } from '../../core/events.ts';
import { follow } from '../../core/follow.ts';
import type { Evidence } from '../../core/session.ts';
import type { Survey } from '../agent.ts';
import { argumentsOf, hookEvidence, runningSessions } from '../running.ts';
import { CHAT } from './chat.ts';

export function observeGemini(survey: Survey): Evidence[] {
  return runningSessions(survey).map((session) => {
    const evidence = hookEvidence(session);
    const { model, question, settledAt, brokenOff } = follow(session.facts.transcript, CHAT, survey.cache);
    const isHeadless = argumentsOf(session, survey).some((flag) => flag === '-p' || flag === '--prompt');
    const withQuestion = (event: SessionEvent): SessionEvent =>
      event.type === 'asked' && event.ask.reason === 'question'
        ? { ...event, ask: { ...event.ask, detail: question } }
        : event;
    return {
      ...evidence,
      facts: { ...session.facts, model, launch: isHeadless ? 'unattended' : 'attended' },
      hookEvents: evidence.hookEvents.map(withQuestion),
      transcriptEvents: [
        ...(settledAt ? [{ type: 'settled' as const, at: settledAt, actor: null, open: [] }] : []),
        ...(brokenOff ? [asLastWord(brokenOff, evidence.hookEvents)] : []),
      ],
    };
  });
}

/** A turn that breaks off can still fire a plain AfterAgent, at about the same moment. */
function asLastWord(brokenOff: SessionEvent, hookEvents: SessionEvent[]): SessionEvent {
  const later = hookEvents.filter(({ at }) => at >= brokenOff.at);
  const hasMovedOn = later.some(({ type }) => type === 'prompted' || type === 'started');
  return hasMovedOn
    ? brokenOff
    : { ...brokenOff, at: later.findLast(({ type }) => type === 'finished')?.at ?? brokenOff.at };
}
