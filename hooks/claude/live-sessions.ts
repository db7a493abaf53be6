// Decides which sessions exist, by pairing what hooks stored with the registry and the process table.
import { isBlocking } from '../../core/model/evidence.ts';
import { hasEnded, processOf, type StoredSession } from '../../core/store/event-log.ts';
import { isSameProcess, type ProcessInfo, type ProcessRef } from '../../core/system/processes.ts';
import type { RegistryEntry } from './registry.ts';

export type LiveSession =
  { entry: RegistryEntry; stored: StoredSession | undefined } | { entry: undefined; stored: StoredSession };

export function liveSessions(
  entries: readonly RegistryEntry[],
  stored: readonly StoredSession[],
  running: ReadonlyMap<number, ProcessInfo>,
): LiveSession[] {
  const isRunning = (ref: ProcessRef): boolean => isSameProcess(ref, running.get(ref.pid));
  const registered = entries.filter((entry) => isRunning(entry.process));
  const hooked = stored.filter((session) => isRunning(processOf(session)));

  // A process shows one conversation at a time: the one that the registry or a hook named most recently.
  const current = new Map(registered.map(({ id, process }) => [process.pid, { id, at: process.seenAt }]));
  for (const { id, info, entries: own } of hooked) {
    const switchedAt = own.findLast(({ event }) => event.type === 'started' && event.replaces)?.event.at ?? 0;
    if (switchedAt > (current.get(info.pid)?.at ?? 0)) current.set(info.pid, { id, at: switchedAt });
  }
  const isCurrent = (id: string, pid: number): boolean => (current.get(pid)?.id ?? id) === id;

  const byProcess = new Map(hooked.map((session) => [`${session.id} ${session.info.pid}`, session]));
  const candidates: LiveSession[] = registered.map((entry) => ({
    entry,
    stored: byProcess.get(`${entry.id} ${entry.process.pid}`),
  }));
  const paired = new Set(candidates.map((candidate) => candidate.stored));
  candidates.push(
    ...hooked
      .filter((session) => !paired.has(session))
      .map((session) => ({ entry: undefined, stored: session })),
  );

  // A conversation that is open in two processes gets one row, from the process that needs the user more.
  const live = new Map<string, LiveSession>();
  for (const candidate of candidates) {
    const { entry, stored: own } = candidate;
    const id = entry ? entry.id : own.id;
    const pid = entry ? entry.process.pid : own.info.pid;
    const chosen = live.get(id);
    if (isCurrent(id, pid) && !(own && hasEnded(own)) && (!chosen || outranks(candidate, chosen)))
      live.set(id, candidate);
  }
  return [...live.values()];
}

/** Compares by these criteria in turn: not unattended, blocked on the user, busy, most recently active. */
function outranks(a: LiveSession, b: LiveSession): boolean {
  const urgency = ({ entry, stored }: LiveSession): number[] => [
    Number((entry?.launch ?? stored?.info.launch) !== 'unattended'),
    Number(Boolean(entry?.status && isBlocking(entry.status))),
    Number(entry?.status?.phase === 'busy'),
    Math.max(entry?.process.seenAt ?? 0, stored?.lastEventAt ?? 0),
  ];
  const urgencyOfB = urgency(b);
  const differences = urgency(a).map((value, index) => value - (urgencyOfB[index] ?? 0));
  return (differences.find(Boolean) ?? 0) > 0;
}
