// The start of every observer whose agent keeps no list of its own sessions.
import type { SessionEvent } from '../../core/model/events.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { isAlive, type StoredSession } from '../../core/store/event-log.ts';
import type { ObserverContext } from '../agent.ts';

/** Those that have not ended and whose process still runs; of a conversation that is open twice, the latest. */
export function runningSessions({ stored, system, cache }: ObserverContext): StoredSession[] {
  if (stored.length === 0) return [];
  const running = system.findProcess(
    stored.map(({ info }) => info.pid),
    cache,
  );
  const live = stored
    .filter((session) => isAlive(session, running, system.now()))
    .sort((a, b) => a.lastEventAt - b.lastEventAt);
  return [...new Map(live.map((session) => [session.id, session])).values()];
}

function lastPrompt(events: readonly SessionEvent[]): string | null {
  return events.findLast((event) => event.type === 'prompted')?.prompt ?? null;
}

/** What the hooks alone say. An observer adds what the agent's files tell. */
export function hookEvidence({ agent, id, info, entries, lastEventAt }: StoredSession): Evidence {
  const hookEvents = entries.map(({ event }) => event);
  return {
    agent,
    id,
    info,
    hookEvents,
    openedAt: lastEventAt,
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
  return runningSessions(context).map(hookEvidence);
}

/** A process's arguments do not change, and on macOS asking for them costs a `ps`. */
export function readFlags(
  { id, info: { pid } }: StoredSession,
  { system, cache }: ObserverContext,
): string[] {
  const known = cache.table<string[]>('flags');
  const cached = known.get(`${id} ${pid}`);
  if (cached) return cached;
  // Only words that could be a flag or a subcommand are kept: a prompt can be an argument too.
  const words = system
    .commandLine(pid)
    .map((word) => /^(-[\w-]+|[a-z]+-[a-z]+$)/.exec(word)?.[0] ?? '')
    .filter(Boolean)
    .slice(0, 20);
  known.set(`${id} ${pid}`, words);
  return words;
}
