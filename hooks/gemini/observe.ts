import path from 'node:path';
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { replay } from '../../core/model/timeline.ts';
import { listDir, statOf } from '../../core/system/files.ts';
import { tailFile } from '../../core/system/tail.ts';
import type { ObserverContext } from '../agent.ts';
import { hookEvidence, readFlags, runningSessions } from '../shared/live-sessions.ts';
import { CHAT } from './chat.ts';

export function observeGemini(context: ObserverContext): Evidence[] {
  return runningSessions(context).map((session) => {
    const evidence = hookEvidence(session);
    const { model, question, brokenOff, ...chat } = tailFile(session.info.transcript, CHAT, context.cache);
    const settledAt = Math.max(
      chat.settledAt,
      tailFile(askingSubagent(evidence), CHAT, context.cache).settledAt,
    );
    const isHeadless = readFlags(session, context).some((flag) => flag === '-p' || flag === '--prompt');
    const withQuestion = (event: SessionEvent): SessionEvent =>
      event.type === 'asked' && event.ask.reason === 'question'
        ? { ...event, ask: { ...event.ask, detail: question } }
        : event;
    return {
      ...evidence,
      info: { ...session.info, model, launch: isHeadless ? 'unattended' : 'attended' },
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

/** Refusing a subagent shows only in its own transcript. Of several subagents, nothing tells which one asked. */
function askingSubagent({ id, info: { transcript }, hookEvents }: Evidence): string | null {
  const { turn, requests } = replay(hookEvents);
  if (!transcript || !turn || requests.length === 0) return null;
  const dir = path.join(path.dirname(transcript), path.basename(id));
  const active = listDir(dir).filter((name) => (statOf(`${dir}/${name}`)?.mtimeMs ?? 0) > turn.at);
  return active.length === 1 ? `${dir}/${active[0]}` : null;
}
