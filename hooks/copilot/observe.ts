import path from 'node:path';
import type { Ask, SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import type { Request } from '../../core/model/request.ts';
import { replay } from '../../core/model/timeline.ts';
import type { StoredSession } from '../../core/store/event-log.ts';
import type { Cache } from '../../core/system/cache.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { findRunningSessions, hookEvidence, isHeadless, lastPrompt } from '../shared/live-sessions.ts';
import { findRequestInLog } from '../shared/requests/from-log.ts';
import { logReducer } from './log.ts';
import { parseLogLine } from './log-lines.ts';
import { findUnhookedSessions, isFlaggedWorking } from './open-sessions.ts';
import { askIn } from './requests.ts';
import { UNNAMED_ACTOR } from './translate.ts';
import { findWithdrawal, mayGoOn, withoutFinish } from './turn-ends.ts';
import { readWorkspace } from './workspace.ts';

export async function observeCopilot(context: ObserverContext): Promise<Evidence[]> {
  const found: Evidence[] = [];
  for (const session of [...findUnhookedSessions(context), ...findRunningSessions(context)]) {
    const workspace = await readWorkspace(path.dirname(session.info.transcript ?? ''), context.cache);
    const cwd = session.info.cwd || workspace.cwd;
    if (!cwd) continue;
    const info = { ...session.info, cwd, title: workspace.title ?? null };
    const evidence = context.guard(() => gatherEvidence({ ...session, info }, context));
    if (evidence) found.push(evidence);
  }
  return found;
}

function gatherEvidence(session: StoredSession, context: ObserverContext): Evidence {
  const { transcript, cwd } = session.info;
  const { cache } = context;
  const evidence = hookEvidence(session);
  const log = tailFile(transcript, logReducer(cwd), cache);
  const { events, model, effort, contextPercent, settledAt } = log;
  const writtenAt = (transcript && cache.sources.statOf(transcript)?.mtimeMs) || 0;
  const launch = isHeadless(session, context) ? 'unattended' : 'attended';
  const isUnfinished = mayGoOn(isFlaggedWorking(session, cache), log, context.system.now() - writtenAt);
  const confirmed = (some: SessionEvent[]): SessionEvent[] =>
    isUnfinished ? withoutFinish(some, [...evidence.hookEvents, ...events]) : some;
  return {
    ...evidence,
    info: { ...session.info, model, effort, contextPercent, launch },
    // The hook has what the model is sent, which in plan mode begins with Copilot's own words.
    prompt: lastPrompt(events) ?? evidence.prompt,
    hookEvents: confirmed(evidence.hookEvents),
    transcriptEvents: [
      ...confirmed(events),
      // A notification does not say which call it is about, so any answer closes its request.
      ...(settledAt ? [{ type: 'settled' as const, at: settledAt, actor: UNNAMED_ACTOR, open: [] }] : []),
      ...findWithdrawal(evidence.hookEvents, log, writtenAt),
    ],
    undecided: replay(events).requests.map(({ ask }) => ask),
    readRequest: (ask) => readRequest(ask, transcript, cwd, cache),
  };
}

function readRequest({ call }: Ask, log: string | null, cwd: string, cache: Cache): Request | undefined {
  return findRequestInLog(log, call, cache, (raw) => {
    const line = parseLogLine(raw);
    const ask = line && askIn(line, cwd);
    return ask?.call === call ? ask.request : undefined;
  });
}
