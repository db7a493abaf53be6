// Decides whether a session that has left the board has ended, when, and whether the user quit it.
import path from 'node:path';
import { deriveState } from '../../core/model/derive-state.ts';
import { type OpenSession, type Summary, summaryOf } from '../../core/model/known-session.ts';
import { LOCAL } from '../../core/model/origin.ts';
import { type Ending, sessionKey } from '../../core/model/session.ts';
import { endOf, type StoredSession } from '../../core/store/event-log.ts';
import { readObservedTime } from '../../core/store/journal.ts';
import { hookEvidence } from '../../hooks/shared/live-sessions.ts';
import type { ReadContext } from '../context.ts';
import { isRunning, launchFactsOf } from './open-sessions.ts';

/** The session as its hooks last told of it. A repository cannot be looked up for it, so it is named by its folder. */
export function fromHooks(stored: StoredSession, now: number): OpenSession {
  const evidence = hookEvidence(stored);
  const hookEvents = evidence.hookEvents.filter(({ type }) => type !== 'ended');
  const { lastWords, ...derived } = deriveState({ ...evidence, hookEvents }, now);
  const { agent, id, info, title, prompt } = evidence;
  const summary = summaryOf({
    ...(info.repository ?? { project: path.basename(info.cwd), root: info.cwd, branch: null }),
    ...derived,
    key: sessionKey(agent, id),
    agent,
    id,
    origin: LOCAL,
    profile: null,
    name: null,
    title,
    prompt,
    message: lastWords?.line ?? null,
    recap: null,
  });
  return { summary, process: null, clientShells: [], launch: prompt ? launchFactsOf(evidence) : null };
}

/** The session's last state, from its hooks if they have told of a later one than the board saw. */
export function withLastState(summary: Summary, stored: StoredSession | undefined, now: number): Summary {
  const hasTurn = stored?.entries.some(({ event }) => event.type !== 'ended' && event.at > summary.since);
  const { state, reason, since, message } = stored && hasTurn ? fromHooks(stored, now).summary : summary;
  const isLater = since > summary.since && (state !== summary.state || reason !== summary.reason);
  return isLater ? { ...summary, state, reason, since, message, recap: null } : summary;
}

/**
 * Undefined if the session may still be running, as one is whose config directory only another caller knows.
 * `livePids` are the processes of the sessions on the board.
 */
export function findEnding(
  { summary, process, clientShells, launch }: OpenSession,
  stored: StoredSession | undefined,
  livePids: ReadonlySet<number>,
  context: ReadContext,
): Ending | undefined {
  const end = stored && endOf(stored);
  if (end) {
    const hasLostClients =
      clientShells.length > 0 && !clientShells.some((shell) => isRunning(shell, context));
    // An app or an editor also ends its sessions with a signal, when the user closes them.
    const isCutOff = stored.info.launch === 'attended' && (end.isCutOff === true || hasLostClients);
    return { at: end.at, wasOpen: launch !== null && isCutOff };
  }
  // A process that has gone on to another conversation was told to, as by /clear.
  if (process && isRunning(process, context))
    return livePids.has(process.pid) ? { at: context.now, wasOpen: false } : undefined;
  const observedAt = readObservedTime(context.system.paths) ?? context.now;
  const lastSeenAt = Math.max(observedAt, summary.since, stored?.lastEventAt ?? 0);
  return { at: Math.min(lastSeenAt, context.now), wasOpen: launch !== null };
}
