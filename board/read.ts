// Reads the board from all of its sources, and writes nothing. plugin/refresh.ts does the writes and alerts.
import { detectLanguage } from '../core/config/language.ts';
import { loadConfig } from '../core/config/load.ts';
import type { Config } from '../core/config/settings.ts';
import { type Board, inBoardOrder } from '../core/model/board.ts';
import type { Evidence } from '../core/model/evidence.ts';
import type { Problem } from '../core/model/problem.ts';
import { isVisit, type ObservedSession, type Session } from '../core/model/session.ts';
import { aliasKey, readAliases } from '../core/store/aliases.ts';
import { readLiveDeliveries, sessionsInDelivery } from '../core/store/deliveries.ts';
import { type EventLog, readEventLog } from '../core/store/event-log.ts';
import { type Manifest, readManifest } from '../core/store/manifest.ts';
import { readMarks } from '../core/store/marks.ts';
import { readMeters } from '../core/store/meters.ts';
import { readRecentProjects, type RecentProject, withProjectsInUse } from '../core/store/recent-projects.ts';
import { readSessionNames } from '../core/store/session-names.ts';
import { openCache } from '../core/system/cache.ts';
import { findBridgeProblem } from '../core/system/sandbox.ts';
import type { System } from '../core/system/system.ts';
import { withAnswering } from './answering.ts';
import { applyMarks } from './apply-marks.ts';
import type { ReadContext } from './context.ts';
import { deriveSessions, gatherEvidence } from './local-sessions.ts';
import { attempt, damagedFiles, readFailure } from './problems.ts';
import { assignNames } from './session-names.ts';
import type { Upkeep } from './upkeep.ts';

export interface LoadedBoard {
  board: Board;
  config: Config;
  /** The board's sessions together with the hidden ones. */
  all: Session[];
  /** The evidence for this machine's own sessions, by key. */
  evidence: Map<string, Evidence>;
  projects: RecentProject[];
  manifest: Manifest;
  /** The processes of this machine's sessions. */
  pids: number[];
  upkeep: Upkeep;
}

const EMPTY_EVENT_LOG: EventLog = { sessions: [], damaged: [], folders: [] };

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
  const eventLog =
    attempt(problems, 'the stored events', () => readEventLog(paths, cache)) ?? EMPTY_EVENT_LOG;
  if (eventLog.damaged.length > 0) problems.push(damagedFiles(eventLog.damaged, paths));

  const { evidence, readings, pids } = gatherEvidence(system, manifest, eventLog, cache, problems);
  const now = system.now();
  const context: ReadContext = { system, config, cache, now };
  const meters = attempt(problems, 'the usage meters', () => readMeters(paths, readings, now, cache)) ?? [];
  const local = await deriveSessions(evidence, meters, context);
  const guests = await readGuestSessions(context, problems);
  const observed = [...local, ...guests.sessions];
  const offered = manifest.answers ? withAnswering(observed, evidence, context) : observed;
  const marked = withUserMarks(offered, evidence, context, problems);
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
  return {
    board: { now, sessions, meters, dismissed, problems, installed: found !== 'missing', language },
    config,
    all,
    evidence,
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

function withUserMarks(
  observedSessions: ObservedSession[],
  evidence: Map<string, Evidence>,
  { system, config, cache }: ReadContext,
  problems: Problem[],
): { sessions: Session[] } & Pick<Upkeep, 'lapsedDismissals' | 'nameChanges' | 'visits'> {
  const { paths } = system;
  const now = system.now();
  const stored = attempt(problems, 'the stored marks', () => readMarks(paths, cache));
  const aliases = attempt(problems, 'the stored names', () => readAliases(paths, cache));
  const storedNames = attempt(problems, 'the stored names', () => readSessionNames(paths, cache));
  const { byKey: names, ...nameChanges } = assignNames(storedNames ?? [], observedSessions, now);
  if (stored?.damaged[0]) problems.push(damagedFiles(stored.damaged, paths));
  const visits: Upkeep['visits'] = new Map();
  const sessions = observedSessions.map((observed) => {
    const marks = stored?.byKey.get(observed.key) ?? {};
    const name = names.get(observed.key);
    const named = name === undefined ? observed : { ...observed, name };
    const alias = aliases?.get(aliasKey(observed)) ?? null;
    const inputAt = evidence.get(observed.key)?.input?.at ?? 0;
    const session = applyMarks(named, { marks, alias, config }, now);
    if (!isVisit(inputAt, session, now)) return session;
    const seen = { state: session.state, since: session.since, at: inputAt };
    const { unread, ...withoutUnread } = marks;
    visits.set(session.key, seen);
    return applyMarks(named, { marks: { ...withoutUnread, seen }, alias, config }, now);
  });
  const lapsedDismissals = sessions
    .filter(({ key, hidden }) => stored?.byKey.get(key)?.dismissed && hidden !== 'dismissed')
    .map(({ key }) => key);
  return { sessions, lapsedDismissals, nameChanges, visits };
}
