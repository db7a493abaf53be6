// Reads the board from all of its sources, and writes nothing. plugin/refresh.ts does the writes and alerts.
import { detectLanguage } from '../core/config/language.ts';
import { loadConfig } from '../core/config/load.ts';
import type { Config } from '../core/config/settings.ts';
import { type Board, inBoardOrder } from '../core/model/board.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { LaunchFacts } from '../core/model/known-session.ts';
import type { Problem } from '../core/model/problem.ts';
import { withSandboxMeters } from '../core/model/sandbox-meters.ts';
import type { ObservedSession, Session } from '../core/model/session.ts';
import { readLiveDeliveries, sessionsInDelivery } from '../core/store/deliveries.ts';
import { type EventLog, readEventLog } from '../core/store/event-log.ts';
import { readKnownSessions } from '../core/store/known-sessions.ts';
import { type Manifest, readManifest } from '../core/store/manifest.ts';
import { type CurrentMeters, readMeters } from '../core/store/meters.ts';
import { readRecentProjects, type RecentProject, withProjectsInUse } from '../core/store/recent-projects.ts';
import { openCache } from '../core/system/cache.ts';
import { findBridgeProblem } from '../core/system/sandbox.ts';
import type { System } from '../core/system/system.ts';
import { withAnswering } from './answering.ts';
import type { ReadContext } from './context.ts';
import { listEnded } from './history/ended-rows.ts';
import { trackSessions } from './history/track.ts';
import { deriveSessions, gatherEvidence } from './local-sessions.ts';
import { attempt, damagedFiles, readFailure } from './problems.ts';
import type { Upkeep } from './upkeep.ts';
import { readUserData, withUserMarks } from './user-data.ts';

export interface LoadedBoard {
  board: Board;
  config: Config;
  /** The board's sessions together with the hidden ones. */
  all: Session[];
  /** The evidence for this machine's own sessions, by key. */
  evidence: Map<string, Evidence>;
  /** What it takes to resume each ended session, by key. */
  launches: Map<string, LaunchFacts>;
  /** The ended sessions that have been resumed, and whose agents have not said so yet. */
  reopened: Session[];
  projects: RecentProject[];
  manifest: Manifest;
  /** The processes of this machine's sessions. */
  pids: number[];
  upkeep: Upkeep;
}

const EMPTY_EVENT_LOG: EventLog = { sessions: [], damaged: [], folders: [] };
const NO_METERS: CurrentMeters = { own: [], fromSandboxes: [] };

/** Whatever cannot be read becomes a problem on the board, never an exception. */
export async function readBoard(
  system: System,
  cache = openCache(system.paths),
  settings = loadConfig(system.paths, system.env),
): Promise<LoadedBoard> {
  const { paths } = system;
  const { config } = settings;
  const problems = [...settings.problems];
  const language = await detectLanguage(config, system, cache);
  const { manifest, found } = readManifest(paths, cache);
  if (found === 'damaged')
    problems.push({ ...damagedFiles([paths.manifest], paths), remedy: 'Run claudebar install' });
  const bridgeProblem = attempt(problems, 'the bridge', () => findBridgeProblem(system, config));
  if (bridgeProblem) problems.push(bridgeProblem);
  // This is read before the sessions are, so that no process can replace it with an older view of them.
  const known = readKnownSessions(paths, cache);
  const eventLog =
    attempt(problems, 'the stored events', () => readEventLog(paths, cache)) ?? EMPTY_EVENT_LOG;
  if (eventLog.damaged.length > 0) problems.push(damagedFiles(eventLog.damaged, paths));

  const { evidence, readings, pids } = await gatherEvidence(system, manifest, eventLog, cache, problems);
  const now = system.now();
  const context: ReadContext = { system, config, cache, now };
  const meters =
    attempt(problems, 'the usage meters', () => readMeters(paths, readings, now, cache)) ?? NO_METERS;
  const local = await deriveSessions(evidence, meters.own, context);
  const guests = await readGuestSessions(context, problems);
  const observed = [...local, ...guests.sessions];
  const offered = manifest.answers ? withAnswering(observed, evidence, context) : observed;
  const userData = readUserData(context, problems);
  const marked = withUserMarks(offered, evidence, userData, context);
  const storedProjects = readRecentProjects(paths, cache);
  const changedProjects = withProjectsInUse(
    storedProjects,
    [...evidence.values(), ...eventLog.sessions],
    now,
    system,
  );

  const all = marked.sessions.sort(inBoardOrder);
  const sessions = all.filter(
    ({ hidden }) => !hidden || (hidden === 'unattended' && context.config.SHOW_UNATTENDED),
  );
  const dismissed = all.filter(({ hidden }) => hidden === 'dismissed').length;
  const tracked = trackSessions(known, { all, shown: sessions, evidence, eventLog }, userData.marks, context);
  const ended = listEnded(tracked.ended, all, userData, context);
  return {
    board: {
      now,
      sessions,
      ended: ended.resumable,
      meters: withSandboxMeters(meters.own, meters.fromSandboxes, now),
      dismissed,
      problems,
      installed: found !== 'missing',
      language,
    },
    config,
    all,
    evidence,
    launches: ended.launches,
    reopened: ended.reopened,
    projects: changedProjects ?? storedProjects,
    manifest,
    pids,
    upkeep: {
      cache,
      eventLog,
      meterReadings: readings,
      changedProjects,
      obsoleteDeliveries: guests.obsolete,
      lapsedDismissals: marked.lapsedDismissals,
      nameChanges: marked.nameChanges,
      visits: marked.visits,
      tracked,
    },
  };
}

async function readGuestSessions(
  { system, cache }: ReadContext,
  problems: Problem[],
): Promise<{ sessions: ObservedSession[]; obsolete: string[] }> {
  try {
    const { alive, obsolete } = await readLiveDeliveries(system, cache);
    const delivered = alive.sort((a, b) => a.arrivedAt - b.arrivedAt).flatMap(sessionsInDelivery);
    // A sender may list one session twice, and a key must name one row: the last to arrive.
    return { sessions: [...new Map(delivered.map((session) => [session.key, session])).values()], obsolete };
  } catch (error) {
    problems.push(readFailure('the sessions from other machines', error));
    return { sessions: [], obsolete: [] };
  }
}
