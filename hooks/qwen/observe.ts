import path from 'node:path';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { endsTurn } from '../../core/model/timeline.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, isHeadless, observeEach } from '../shared/live-sessions.ts';
import { CHAT } from './chat.ts';

export function observeQwen(context: ObserverContext): Evidence[] {
  return observeEach(context, gatherEvidence);
}

function gatherEvidence(session: StoredSession, context: ObserverContext): Evidence | undefined {
  const { info } = session;
  if (hasUnregistered(session, context)) return undefined;
  const evidence = hookEvidence(session);
  const {
    title = null,
    model = info.model,
    repliedAt,
    woke,
  } = tailFile(info.transcript, CHAT, context.cache);
  return {
    ...evidence,
    info: { ...info, model, launch: isHeadless(session, context) ? 'unattended' : 'attended' },
    title,
    transcriptEvents: [...(woke ? [woke] : []), ...findContinuation(repliedAt, evidence.hookEvents)],
  };
}

/** When its terminal closes, a session fires no hook, and its process can stay for many seconds. */
function hasUnregistered({ info: { registration } }: StoredSession, { cache }: ObserverContext): boolean {
  if (!registration) return false;
  return !cache.sources.listDir(path.dirname(registration)).includes(path.basename(registration));
}

/** Another hook can refuse a Stop, and a later reply then shows that the turn goes on. */
function findContinuation(repliedAt: number | undefined, hookEvents: SessionEvent[]): SessionEvent[] {
  const isAfterStop = hookEvents.findLast(endsTurn)?.type === 'finished';
  return repliedAt && isAfterStop ? [{ type: 'woke', at: repliedAt, returned: null }] : [];
}
