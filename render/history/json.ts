// The output of `claudebar history --json`. Scripts rely on these fields: add to them, but never rename or remove one.
import type { History, SessionHistory, Totals } from '../../core/model/history.ts';
import type { Period } from '../../core/model/periods.ts';
import { sessionFromSummary } from '../../core/model/remembered-row.ts';
import { identityFields, isoTime } from '../json.ts';

function periodFields({ from, to }: Period): object {
  return { from: isoTime(from), to: isoTime(to) };
}

function totalsFields({ workedMs, waitedMs }: Totals): object {
  return { workedSeconds: Math.round(workedMs / 1000), waitedSeconds: Math.round(waitedMs / 1000) };
}

function sessionFields(history: SessionHistory): object {
  const { session, spans, events } = history;
  return {
    ...identityFields(sessionFromSummary(session)),
    title: session.title,
    prompt: session.prompt,
    ...totalsFields(history),
    spans: spans.map((span) => ({ ...span, ...periodFields(span) })),
    events: events.map((event) => ({ ...event, at: isoTime(event.at) })),
  };
}

export function renderHistoryJson(history: History): string {
  const json = {
    version: 1,
    ...periodFields(history),
    ...totalsFields(history),
    sessions: history.sessions.map(sessionFields),
    gaps: history.gaps.map(periodFields),
  };
  return `${JSON.stringify(json)}\n`;
}
