import { detectLanguage } from '../core/config/language.ts';
import { loadConfig } from '../core/config/load.ts';
import type { Config } from '../core/config/settings.ts';
import {
  type Board,
  type Evidence,
  inBoardOrder,
  type ObservedSession,
  type Problem,
  type Session,
} from '../core/model/session.ts';
import { aliasKey, readAliases } from '../core/store/aliases.ts';
import { readDeliveries, removeObsolete, sessionsDelivered } from '../core/store/deliveries.ts';
import { readStore, sweep } from '../core/store/event-log.ts';
import { withinLease } from '../core/store/lease.ts';
import { type Manifest, readManifest } from '../core/store/manifest.ts';
import { clearMark, readMarks } from '../core/store/marks.ts';
import { updateMeters } from '../core/store/meters.ts';
import { type RecentProject, recentProjects } from '../core/store/recent-projects.ts';
import { sweepOrphans } from '../core/store/sweep.ts';
import { type Cache, openCache } from '../core/system/cache.ts';
import { bestEffort, statOf } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';
import { applyMarks } from './apply-marks.ts';
import { deriveSessions, gatherEvidence } from './local-sessions.ts';
import { ASK_DOCTOR, attempt, damagedFiles } from './problems.ts';

export interface LoadedBoard {
  board: Board;
  config: Config;
  /** The board's sessions together with the hidden ones. */
  all: Session[];
  /** For this machine's own sessions, by key. */
  evidence: Map<string, Evidence>;
  projects: RecentProject[];
  manifest: Manifest;
}

/** Reads every source once. Whatever cannot be read becomes a problem on the board, never an exception. */
export async function readBoard(system: System, cache = openCache(system.paths)): Promise<LoadedBoard> {
  const { paths } = system;
  const { config, problems } = loadConfig(paths, system.env);
  const { manifest, found } = readManifest(paths, cache);
  if (found === 'damaged')
    problems.push({ ...damagedFiles([paths.manifest], paths), remedy: 'Run claudebar install' });
  const store = attempt(problems, 'the stored events', () => readStore(paths, cache)) ?? {
    sessions: [],
    damaged: [],
    folders: [],
  };
  if (store.damaged.length > 0) problems.push(damagedFiles(store.damaged, paths));

  const { evidence, readings } = gatherEvidence(system, manifest, store, cache, problems);
  const now = system.now();
  const meters = attempt(problems, 'the usage meters', () => updateMeters(paths, readings, now, cache)) ?? [];
  const observedSessions = [
    ...(await deriveSessions(evidence, meters, { system, config, cache, now })),
    ...(await readGuestSessions(system, cache, problems)),
  ];
  const all = withUserMarks(observedSessions, config, system, cache, problems).sort(inBoardOrder);
  const language = await detectLanguage(config, system, cache);
  const projects = recentProjects(paths, cache, [...evidence.values(), ...store.sessions], now);

  bestEffort(() => {
    // Looking at the board before an install leaves nothing behind.
    if (!statOf(paths.home)) return;
    // In case the cache is the cause of a problem.
    if (problems.some(({ remedy }) => remedy === ASK_DOCTOR)) cache.discard();
    else cache.save();
    const liveKeys = new Set(all.map(({ key }) => key));
    sweep(store, liveKeys, now);
    sweepOrphans(paths, liveKeys, now);
  });

  const sessions = all.filter(({ hidden }) => !hidden || (hidden === 'unattended' && config.SHOW_UNATTENDED));
  const dismissed = all.filter(({ hidden }) => hidden === 'dismissed').length;
  const board = { now, sessions, meters, dismissed, problems, installed: found !== 'missing', language };
  return { board, config, all, evidence, projects, manifest };
}

async function readGuestSessions(
  system: System,
  cache: Cache,
  problems: Problem[],
): Promise<ObservedSession[]> {
  const guests = attempt(problems, 'the sessions from other machines', () =>
    readDeliveries(system.paths, cache),
  );
  if (!guests) return [];
  const held = [...guests.current.values()];
  const alive = new Set((await withinLease(held, system)).toSorted((a, b) => a.arrivedAt - b.arrivedAt));
  removeObsolete({
    obsolete: [
      ...guests.obsolete,
      ...held.filter((delivery) => !alive.has(delivery)).map(({ file }) => file),
    ],
  });
  // A sender may list one session twice, and a key must name one row: the last to arrive.
  return [
    ...new Map([...alive].flatMap(sessionsDelivered).map((observed) => [observed.key, observed])).values(),
  ];
}

function withUserMarks(
  observedSessions: ObservedSession[],
  config: Config,
  system: System,
  cache: Cache,
  problems: Problem[],
): Session[] {
  const { paths } = system;
  const now = system.now();
  const stored = attempt(problems, 'the stored marks', () => readMarks(paths, cache));
  const aliases = attempt(problems, 'the stored names', () => readAliases(paths, cache));
  if (stored?.damaged[0]) problems.push(damagedFiles(stored.damaged, paths));
  return observedSessions.map((observed) => {
    const marks = stored?.byKey.get(observed.key) ?? {};
    const session = applyMarks(
      observed,
      { marks, alias: aliases?.get(aliasKey(observed)) ?? null, config },
      now,
    );
    if (marks.dismissed && session.hidden !== 'dismissed')
      bestEffort(() => clearMark(paths, session.key, 'dismissed'));
    return session;
  });
}
