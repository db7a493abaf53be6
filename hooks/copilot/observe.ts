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
import { type Log, logReducer } from './log.ts';
import { parseLogLine } from './log-lines.ts';
import { askIn } from './requests.ts';
import { UNNAMED_ACTOR } from './translate.ts';
import { findUnhookedSessions } from './unhooked-sessions.ts';
import { readWorkspace } from './workspace.ts';

/** A write that Copilot had begun before a prompt is over within this time. */
const WRITE_MS = 250;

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
  return {
    ...evidence,
    info: { ...session.info, model, effort, contextPercent, launch },
    prompt: evidence.prompt ?? lastPrompt(events),
    transcriptEvents: [
      ...events,
      // A notification does not say which call it is about, so any answer closes its request.
      ...(settledAt ? [{ type: 'settled' as const, at: settledAt, actor: UNNAMED_ACTOR, open: [] }] : []),
      ...findWithdrawal(evidence.hookEvents, log, writtenAt),
    ],
    undecided: replay(events).requests.map(({ ask }) => ask),
    readRequest: (ask) => (transcript ? readRequest(ask, transcript, cwd, cache) : undefined),
  };
}

/**
 * Esc before the model's first token fires no hook, and cuts the turn out of the log. Its sign is a log that has been
 * written since the prompt, and has no trace of it.
 */
function findWithdrawal(hookEvents: SessionEvent[], log: Log, writtenAt: number): SessionEvent[] {
  const prompt = hookEvents.findLast(({ type }) => type === 'prompted' || type === 'woke');
  if (!prompt || writtenAt < prompt.at + WRITE_MS) return [];
  const { turn, running } = replay(log.events);
  if (running || log.isSubmitting || log.isTurnUnread || (turn?.at ?? 0) >= prompt.at) return [];
  // The log keeps no time for the Esc, and a row's time must not change with later lines.
  return [{ type: 'interrupted', at: prompt.at + 1, ifRunning: true }];
}

function readRequest({ call }: Ask, log: string, cwd: string, cache: Cache): Request | undefined {
  return findRequestInLog(log, call, cache, (raw) => {
    const line = parseLogLine(raw);
    const ask = line && askIn(line, cwd);
    return ask?.call === call ? ask.request : undefined;
  });
}
