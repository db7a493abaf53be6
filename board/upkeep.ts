// The writes and deletions that follow a read of the board, which keep the store current and bounded.
import { existsSync } from 'node:fs';
import type { Meter } from '../core/model/board.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { ObservedSession } from '../core/model/session.ts';
import { removeObsolete } from '../core/store/deliveries.ts';
import { type EventLog, sweepEventLog } from '../core/store/event-log.ts';
import { clearMark, type Mark, setSeenMark } from '../core/store/marks.ts';
import { updateMeters } from '../core/store/meters.ts';
import { type RecentProject, saveRecentProjects } from '../core/store/recent-projects.ts';
import { removeSessionName, saveSessionName } from '../core/store/session-names.ts';
import { sweepOrphans } from '../core/store/sweep.ts';
import { recordTurn } from '../core/store/turn-stats.ts';
import type { Cache } from '../core/system/cache.ts';
import { bestEffort } from '../core/system/files.ts';
import type { Paths } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import { forgetDecidedRequests } from './forget-requests.ts';
import { recordHistory } from './history/record.ts';
import type { Tracked } from './history/track.ts';
import type { LoadedBoard } from './read.ts';
import type { NameChanges } from './session-names.ts';

/** What `readBoard` found to be out of date, and left as it was. */
export interface Upkeep {
  cache: Cache;
  eventLog: EventLog;
  meterReadings: Meter[];
  changedProjects: RecentProject[] | undefined;
  obsoleteDeliveries: string[];
  /** The keys of sessions that have changed state since they were dismissed. */
  lapsedDismissals: string[];
  nameChanges: NameChanges;
  /** The marks, by key, for visits that a terminal's access time shows. That time goes with the terminal. */
  visits: Map<string, Mark>;
  tracked: Tracked;
}

/** Never throws: a task that fails is tried again after the next read. */
export function performUpkeep(loaded: LoadedBoard, system: System): void {
  const { paths } = system;
  const { board, all, evidence, upkeep } = loaded;
  const { cache, eventLog, meterReadings, changedProjects, obsoleteDeliveries, lapsedDismissals } = upkeep;
  const { now, problems } = board;
  const liveKeys = new Set(all.map(({ key }) => key));
  const tasks = [
    () => recordHistory(loaded, system),
    () => updateMeters(paths, meterReadings, now, cache),
    () => all.forEach((session) => recordFinishedTurn(session, evidence.get(session.key), paths, cache)),
    () => removeObsolete(obsoleteDeliveries),
    () => lapsedDismissals.forEach((key) => clearMark(paths, key, 'dismissed')),
    () => upkeep.visits.forEach((mark, key) => setSeenMark(paths, key, mark)),
    () => applyNameChanges(upkeep.nameChanges, paths),
    () => changedProjects && saveRecentProjects(paths, changedProjects),
    // The cache may be the cause of a failed read.
    () => (problems.some(({ kind }) => kind === 'readFailed') ? cache.discard() : cache.save()),
    () => forgetDecidedRequests(loaded, paths),
    () => sweepEventLog(eventLog, liveKeys, now),
    () => sweepOrphans(paths, liveKeys, now),
  ];
  // Before an install there is no folder to keep up, and showing the board must not create one.
  if (existsSync(paths.home)) tasks.forEach(bestEffort);
}

/** A name that passes to another session is saved before it is removed, so that a failure cannot lose it. */
function applyNameChanges({ toSave, toRemove }: NameChanges, paths: Paths): void {
  for (const name of toSave) saveSessionName(paths, name);
  for (const key of toRemove) removeSessionName(paths, key);
}

/** The upkeep for a session that is not on the board, and that only its own status line has read. */
export function performUpkeepForUnlisted(
  session: ObservedSession,
  evidence: Evidence,
  paths: Paths,
  cache: Cache,
): void {
  if (!existsSync(paths.home)) return;
  recordFinishedTurn(session, evidence, paths, cache);
  cache.save();
}

/** Adds a turn that has just finished to its project's statistics, from which stalls are judged. */
function recordFinishedTurn(
  { reason, since, project }: ObservedSession,
  evidence: Evidence | undefined,
  paths: Paths,
  cache: Cache,
): void {
  if (reason !== 'done' || !evidence?.activity || evidence.info.launch === 'unattended') return;
  const { startedAt, lastAt, waited, longestPause: pause, recap } = evidence.activity;
  const recorded = cache.table<number>('recorded turns');
  if (!startedAt || recap.isPartial || recorded.get(evidence.id) === startedAt) return;
  recorded.set(evidence.id, startedAt);
  // The last reply reaches the transcript just after the turn's end is reported.
  recordTurn(paths, project, { startedAt, length: Math.max(lastAt, since) - startedAt - waited, pause });
}
