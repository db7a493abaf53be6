import path from 'node:path';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { replay } from '../../core/model/timeline.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import type { Sources } from '../../core/system/sources.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, isHeadless, observeEach } from '../shared/live-sessions.ts';
import { CHAT } from './chat.ts';
import { readRequestFromChat, withCallDescribed } from './requests.ts';

export function observeGemini(context: ObserverContext): Evidence[] {
  return observeEach(context, gatherEvidence);
}

function gatherEvidence(session: StoredSession, context: ObserverContext): Evidence {
  const evidence = hookEvidence(session);
  const { model, calls, lastWords, brokenOff, repliedAt, ...chat } = tailFile(
    session.info.transcript,
    CHAT,
    context.cache,
  );
  const settledAt = Math.max(
    chat.settledAt,
    tailFile(findAskingSubagentTranscript(evidence, context.cache.sources), CHAT, context.cache).settledAt,
  );
  function withTranscriptText(event: SessionEvent): SessionEvent {
    if (event.type === 'asked') return { ...event, ask: withCallDescribed(event.ask, calls) };
    // The hook joins all the replies of a turn, and the transcript has the last one alone.
    return event.type === 'finished' && lastWords ? { ...event, lastWords } : event;
  }
  return {
    ...evidence,
    info: { ...session.info, model, launch: isHeadless(session, context) ? 'unattended' : 'attended' },
    // It asks for the background colour every minute, to choose a theme.
    pollsTerminal: true,
    hookEvents: evidence.hookEvents.map(withTranscriptText),
    readRequest: (ask) => readRequestFromChat(ask, calls, session.info.transcript, context.cache),
    transcriptEvents: [
      ...(settledAt ? [{ type: 'settled' as const, at: settledAt, actor: null, open: [] }] : []),
      // Another hook can refuse an AfterAgent, and a later reply then shows that the turn goes on.
      ...(repliedAt ? [{ type: 'woke' as const, at: repliedAt, returned: null }] : []),
      ...(brokenOff ? [datedAfterFinish(brokenOff, evidence.hookEvents)] : []),
    ],
  };
}

/**
 * A turn that is interrupted or fails can still fire a plain AfterAgent hook at about the same moment. This
 * gives the interruption or error that hook's time, so that the turn does not count as finished.
 */
function datedAfterFinish(brokenOff: SessionEvent, hookEvents: SessionEvent[]): SessionEvent {
  const later = hookEvents.filter(({ at }) => at >= brokenOff.at);
  const hasMovedOn = later.some(({ type }) => type === 'prompted' || type === 'started');
  return hasMovedOn
    ? brokenOff
    : { ...brokenOff, at: later.findLast(({ type }) => type === 'finished')?.at ?? brokenOff.at };
}

/**
 * The transcript of the subagent that may be asking, since a refusal of its request shows only there. Null if
 * several subagents are active, because nothing tells which one asked.
 */
function findAskingSubagentTranscript(
  { id, info: { transcript }, hookEvents }: Evidence,
  { listDir, statOf }: Sources,
): string | null {
  const { turn, requests } = replay(hookEvents);
  if (!transcript || !turn || requests.length === 0) return null;
  const dir = path.join(path.dirname(transcript), path.basename(id));
  const active = listDir(dir).filter((name) => (statOf(`${dir}/${name}`)?.mtimeMs ?? 0) > turn.at);
  return active.length === 1 ? `${dir}/${active[0]}` : null;
}
