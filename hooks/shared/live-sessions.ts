// Helpers for the observers of agents that keep no list of their own sessions.
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { isAlive, type StoredSession } from '../../core/store/event-log.ts';
import type { ObserverContext } from '../agent.ts';

/**
 * The sessions that have not ended and whose process still runs, least recently active first. If a
 * conversation is open in two processes, the one with the latest event is kept.
 */
export function findRunningSessions({ stored, system, findProcesses }: ObserverContext): StoredSession[] {
  if (stored.length === 0) return [];
  const running = findProcesses(stored.map(({ info }) => info.pid));
  const live = stored
    .filter((session) => isAlive(session, running, system.now()))
    .sort((a, b) => a.lastEventAt - b.lastEventAt);
  return [...new Map(live.map((session) => [session.id, session])).values()];
}

export function lastPrompt(events: readonly SessionEvent[]): string | null {
  return events.findLast((event) => event.type === 'prompted')?.prompt ?? null;
}

/** The evidence from hook records alone. An observer adds what it finds in the agent's own files. */
export function hookEvidence({ agent, id, info, entries, lastEventAt }: StoredSession): Evidence {
  const hookEvents = entries.map(({ event }) => event);
  return {
    agent,
    id,
    info,
    hookEvents,
    fallbackSince: lastEventAt,
    title: info.title,
    prompt: lastPrompt(hookEvents),
    profile: null,
    transcriptEvents: [],
    undecided: [],
    status: null,
    attach: null,
  };
}

export function observeHooksAlone(context: ObserverContext): Evidence[] {
  return findRunningSessions(context).map(hookEvidence);
}

/** The flags of a session's process. Cached: they never change, and on macOS reading them costs a `ps`. */
export function readFlags(
  { id, info: { pid } }: Pick<StoredSession, 'id' | 'info'>,
  { system, cache }: ObserverContext,
): string[] {
  const flagsCache = cache.table<string[]>('flags');
  const cached = flagsCache.get(`${id} ${pid}`);
  if (cached) return cached;
  // Only words that could be a flag or a subcommand are kept: a prompt can be an argument too.
  const words = system
    .commandLine(pid)
    .map((word) => /^(-[\w-]+|[a-z]+-[a-z]+$)/.exec(word)?.[0] ?? '')
    .filter(Boolean)
    .slice(0, 20);
  flagsCache.set(`${id} ${pid}`, words);
  return words;
}

/** Whether the agent was given its prompt as an argument, to run it with nobody attending. */
export function isHeadless(session: Pick<StoredSession, 'id' | 'info'>, context: ObserverContext): boolean {
  return readFlags(session, context).some((flag) => ['-p', '--prompt', '--print'].includes(flag));
}

/** Reads each running session. One that cannot be read becomes a problem on the board. */
export function observeEach(
  context: ObserverContext,
  gather: (session: StoredSession, context: ObserverContext) => Evidence | undefined,
): Evidence[] {
  return findRunningSessions(context).flatMap(
    (session) => context.guard(() => gather(session, context)) ?? [],
  );
}
