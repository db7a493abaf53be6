import path from 'node:path';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { endsTurn } from '../../core/model/timeline.ts';
import { eventsOf, type StoredSession } from '../../core/store/event-log.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, isHeadless, observeEach } from '../shared/live-sessions.ts';
import { CHAT } from './chat.ts';

/** How soon each hook fires after the error that ends a turn. A later free prompt is Esc between two attempts. */
const FAILURE_LAG_MS: Partial<Record<SessionEvent['type'], number>> = { interrupted: 400, failed: 3000 };

export function observeQwen(context: ObserverContext): Evidence[] {
  return observeEach(context, gatherEvidence);
}

function gatherEvidence(session: StoredSession, context: ObserverContext): Evidence | undefined {
  const { info } = session;
  if (hasUnregistered(session, context) || isReplaced(session, context)) return undefined;
  const evidence = hookEvidence(session);
  const chat = tailFile(info.transcript, CHAT, context.cache);
  const { title = null, model = info.model, repliedAt, woke, failure, hasGoal } = chat;
  return {
    ...evidence,
    info: { ...info, model, launch: isHeadless(session, context) ? 'unattended' : 'attended' },
    title,
    isIntermediateTurn: hasGoal,
    hookEvents: failure ? withFailure(evidence.hookEvents, failure) : evidence.hookEvents,
    transcriptEvents: [...(woke ? [woke] : []), ...findContinuation(repliedAt, evidence.hookEvents)],
  };
}

/** When its terminal closes, a session may fire no hook, and its process can stay for many seconds. */
function hasUnregistered({ info: { registration } }: StoredSession, { cache }: ObserverContext): boolean {
  if (!registration) return false;
  return !cache.sources.listDir(path.dirname(registration)).includes(path.basename(registration));
}

/** /resume and /branch open another conversation in the process, and report no end of this one. */
function isReplaced({ info, lastEventAt }: StoredSession, { stored }: ObserverContext): boolean {
  const inProcess = eventsOf(stored.filter((other) => other.info.pid === info.pid));
  return inProcess.some((event) => event.type === 'started' && event.replaces && event.at > lastEventAt);
}

/** Another hook can refuse a Stop, and a later reply then shows that the turn goes on. */
function findContinuation(repliedAt: number | undefined, hookEvents: SessionEvent[]): SessionEvent[] {
  const isAfterStop = hookEvents.findLast(endsTurn)?.type === 'finished';
  return repliedAt && isAfterStop ? [{ type: 'woke', at: repliedAt, returned: null }] : [];
}

/** A failed turn frees the prompt before StopFailure says why, and must not look like Esc meanwhile. */
function withFailure(hookEvents: SessionEvent[], failure: SessionEvent): SessionEvent[] {
  const isItsEnd = ({ type, at }: SessionEvent): boolean =>
    at >= failure.at && at - failure.at < (FAILURE_LAG_MS[type] ?? 0);
  return hookEvents.map((event) => (isItsEnd(event) ? failure : event));
}
