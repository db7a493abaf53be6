// The output of `claudebar explain`: the rule and the evidence behind a session's state.
import { oneLine } from '../../core/base/text.ts';
import type { Config } from '../../core/config/settings.ts';
import { shortDuration } from '../../core/language/duration.ts';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import type { Session } from '../../core/model/session.ts';

/** Adds a session's own text to a line, or nothing if `HIDE_DETAILS` is on. */
type Quote = (text: string | null) => string;

function describe(event: SessionEvent, quote: Quote): string {
  const by = 'actor' in event && event.actor ? ` (subagent ${event.actor})` : '';
  switch (event.type) {
    case 'prompted':
      return `prompted${quote(event.prompt)}`;
    case 'woke':
      return 'a turn is running';
    case 'asked':
      return `${event.reminder ? 'reminded of' : 'asked for'} ${event.ask.reason}${by}${quote(event.ask.detail ?? 'not named')}`;
    case 'answered':
    case 'settled':
      return `a call was decided${by}`;
    case 'delegated':
      return `launched background agent ${event.agent}`;
    case 'returned':
      return `background agent ${event.agent} is back`;
    case 'noted':
      return event.wasRequest
        ? 'made a request, which has been decided'
        : 'its title, model or context changed';
    case 'finished': {
      const { agents = [], shells = 0 } = event.background ?? {};
      return agents.length + shells > 0
        ? `finished, leaving ${agents.length} agent(s), ${shells} shell(s)`
        : 'finished';
    }
    case 'failed':
      return `failed${quote(event.detail) || `: ${event.reason ?? 'no cause given'}`}`;
    default:
      return event.type;
  }
}

export function renderExplanation(
  session: Session,
  evidence: Evidence | undefined,
  config: Config,
  now: number,
): string {
  const quote: Quote = (text) => (text && !config.HIDE_DETAILS ? `: ${text}` : '');
  const ago = (time: number): string => `${shortDuration(now - time)} ago`;
  const fields = {
    State: `${session.state} since ${ago(session.since)}${quote(session.detail)}`,
    Rule: session.rule,
    Hidden: session.hidden,
    Session: `${session.agent} ${session.id} (${evidence?.info.launch ?? session.origin})`,
    Folder: session.cwd,
    ...(evidence && sourcesOf(evidence, now)),
  };
  return [
    session.key,
    ...Object.entries(fields).flatMap(([label, value]) =>
      value ? [`  ${label.padEnd(12)}${oneLine(value)}`] : [],
    ),
    '',
    ...(evidence
      ? eventLines(evidence, ago, quote)
      : ['For the evidence, run claudebar explain there, with the session id.']),
    '',
  ].join('\n');
}

function sourcesOf({ info, status, client }: Evidence, now: number): Record<string, string | null> {
  if (info.script)
    return { Expires: `in ${shortDuration(info.script.expiresAt - now)}, unless it reports again` };
  return {
    Process: `${info.pid}, running${client ? ', a daemon that terminals share' : ''}`,
    Registry: status
      ? `${status.phase} since ${shortDuration(now - status.at)} ago`
      : 'no status, so hooks and the transcript decide',
    Config: info.configDir,
    Transcript: info.transcript ?? 'not found',
  };
}

function eventLines(
  { hookEvents, transcriptEvents }: Evidence,
  ago: (time: number) => string,
  quote: Quote,
): string[] {
  const events = [
    ...hookEvents.map((event) => ({ event, source: 'hook' })),
    ...transcriptEvents.map((event) => ({ event, source: 'transcript' })),
  ].sort((a, b) => a.event.at - b.event.at);
  if (events.length === 0) return ['No hook has reported, and the transcript shows no turn.'];
  const lines = events.map(
    ({ event, source }) =>
      `  ${ago(event.at).padEnd(12)}${source.padEnd(12)}${oneLine(describe(event, quote))}`,
  );
  return ['Events, oldest first', ...lines];
}
