// Decides which sessions exist, by pairing what hooks stored with the registry and the process table.
import { isSameProcess, type ProcessClaim, type ProcessInfo } from '../../core/processes.ts';
import { isBlocking } from '../../core/session.ts';
import { processOf, type StoredSession } from '../../core/store.ts';
import type { RegistryEntry } from './registry.ts';

export type LiveSession =
  { entry: RegistryEntry; stored: StoredSession | undefined } | { entry: undefined; stored: StoredSession };

export function liveSessions(
  entries: readonly RegistryEntry[],
  stored: readonly StoredSession[],
  running: ReadonlyMap<number, ProcessInfo>,
): LiveSession[] {
  const isRunning = (claim: ProcessClaim): boolean => isSameProcess(claim, running.get(claim.pid));
  const registered = entries.filter((entry) => isRunning(entry.process));
  const hooked = stored.filter((session) => isRunning(processOf(session)));

  // One process shows one conversation. Whichever source last named that conversation is right.
  const current = new Map(registered.map(({ id, process }) => [process.pid, { id, at: process.seenAt }]));
  for (const { id, entries: own } of hooked) {
    for (const { event, pid } of own) {
      const switches = event.type === 'started' && event.replaces;
      if (switches && event.at > (current.get(pid)?.at ?? 0)) current.set(pid, { id, at: event.at });
    }
  }
  const isCurrent = (id: string, pid: number): boolean => (current.get(pid)?.id ?? id) === id;

  const storedById = new Map(stored.map((session) => [session.id, session]));
  const live = new Map<string, LiveSession>();
  for (const session of hooked) {
    if (isCurrent(session.id, session.facts.pid)) live.set(session.id, { entry: undefined, stored: session });
  }
  // A conversation that is open in two terminals is one row: that of the terminal which wants more of you.
  for (const entry of registered.toSorted(
    (a, b) => urgency(a) - urgency(b) || a.process.seenAt - b.process.seenAt,
  )) {
    if (isCurrent(entry.id, entry.process.pid))
      live.set(entry.id, { entry, stored: storedById.get(entry.id) });
  }
  return [...live.values()];
}

function urgency({ status }: RegistryEntry): number {
  if (status && isBlocking(status)) return 2;
  return status?.activity === 'busy' ? 1 : 0;
}
