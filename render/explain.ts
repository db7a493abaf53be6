import type { SessionEvent } from '../core/events.ts';
import type { Evidence, Session } from '../core/session.ts';
import { oneLine } from '../core/text.ts';
import { shortDuration } from './duration.ts';

function describe(event: SessionEvent): string {
  const by = 'actor' in event && event.actor ? ` (subagent ${event.actor})` : '';
  switch (event.type) {
    case 'prompted':
      return `prompted: ${event.prompt ?? ''}`;
    case 'woke':
      return 'a turn is running';
    case 'asked':
      return `${event.reminder ? 'reminded of' : 'asked for'} ${event.ask.reason}${by}: ${event.ask.detail ?? 'not named'}`;
    case 'answered':
    case 'settled':
      return `a call was decided${by}`;
    case 'delegated':
      return `launched background agent ${event.agent}`;
    case 'finished': {
      const { agents = [], shells = 0 } = event.background ?? {};
      return agents.length + shells > 0
        ? `finished, leaving ${agents.length} agent(s), ${shells} shell(s)`
        : 'finished';
    }
    case 'failed':
      return `failed: ${event.detail ?? event.reason}`;
    default:
      return event.type;
  }
}

export function renderExplanation(session: Session, evidence: Evidence, now: number): string {
  const ago = (time: number): string => `${shortDuration(now - time)} ago`;
  const { facts, status } = evidence;
  const fields = {
    State: `${session.state} since ${ago(session.since)}${session.detail ? `: ${session.detail}` : ''}`,
    Rule: session.rule,
    Hidden: session.hidden,
    Session: `${session.agent} ${session.id} (${facts.launch})`,
    Folder: facts.cwd,
    Process: `${facts.pid}, running`,
    Registry: status
      ? `${status.activity} since ${ago(status.at)}`
      : 'no status, so hooks and the transcript decide',
    Config: facts.configDir,
    Transcript: facts.transcript ?? 'not found',
  };
  const events = [
    ...evidence.hookEvents.map((event) => ({ event, source: 'hook' })),
    ...evidence.transcriptEvents.map((event) => ({ event, source: 'transcript' })),
  ].sort((a, b) => a.event.at - b.event.at);

  return [
    session.key,
    ...Object.entries(fields).flatMap(([label, value]) =>
      value ? [`  ${label.padEnd(12)}${oneLine(value)}`] : [],
    ),
    '',
    events.length > 0 ? 'Events, oldest first' : 'No hook has reported, and the transcript shows no turn.',
    ...events.map(
      ({ event, source }) => `  ${ago(event.at).padEnd(12)}${source.padEnd(12)}${oneLine(describe(event))}`,
    ),
    '',
  ].join('\n');
}
