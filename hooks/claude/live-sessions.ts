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

  // One process shows one conversation. Whichever source last named that conversation is right.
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

  // A conversation that is open twice is one row: that of the process which wants more of you.
  const live = new Map<string, LiveSession>();
  for (const candidate of candidates) {
    const { entry, stored: own } = candidate;
    const [id, pid] = entry ? [entry.id, entry.process.pid] : [own.id, own.info.pid];
    const rival = live.get(id);
    if (isCurrent(id, pid) && !(own && hasEnded(own)) && (!rival || outranks(candidate, rival)))
      live.set(id, candidate);
  }
  return [...live.values()];
}

function outranks(a: LiveSession, b: LiveSession): boolean {
  const urgency = ({ entry, stored }: LiveSession): number[] => [
    Number((entry?.launch ?? stored?.info.launch) !== 'unattended'),
    Number(Boolean(entry?.status && isBlocking(entry.status))),
    Number(entry?.status?.phase === 'busy'),
    Math.max(entry?.process.seenAt ?? 0, stored?.lastEventAt ?? 0),
  ];
  const theirs = urgency(b);
  return (
    (urgency(a)
      .map((value, index) => value - (theirs[index] ?? 0))
      .find(Boolean) ?? 0) > 0
  );
}
