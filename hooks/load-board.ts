import { readAliases } from '../core/aliases.ts';
import { toSession } from '../core/board.ts';
import { type Cache, openCache } from '../core/cache.ts';
import { loadConfig } from '../core/config.ts';
import { messageOf } from '../core/errors.ts';
import { statOf, tidy } from '../core/files.ts';
import { languageOf } from '../core/language.ts';
import { configDirsOf, type Manifest, readManifest } from '../core/manifest.ts';
import { clearMark, readMarks, sweepMarks } from '../core/marks.ts';
import { type Paths, withTilde } from '../core/paths.ts';
import { type RecentProject, recentProjects } from '../core/projects.ts';
import { repositoryAt } from '../core/repository.ts';
import {
  type Board,
  type Evidence,
  inBoardOrder,
  type Problem,
  type Repository,
  type Session,
  sessionKey,
} from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { readStore, type Store, sweep } from '../core/store.ts';
import type { System } from '../core/system.ts';
import { OBSERVERS } from './agents.ts';

export interface LoadedBoard {
  board: Board;
  config: Config;
  /** The board's sessions together with the hidden ones. */
  all: Session[];
  evidence: Map<string, Evidence>;
  projects: RecentProject[];
  manifest: Manifest;
}

const ASK_DOCTOR = 'Run claudebar doctor';

/** Reads every source once. Whatever cannot be read becomes a problem on the board, never an exception. */
export async function loadBoard(system: System): Promise<LoadedBoard> {
  const { paths } = system;
  const { config, problems } = loadConfig(paths, system.env);
  const cache = openCache(paths);
  const { manifest, found } = readManifest(paths, cache);
  const noStore = { sessions: [], damaged: [], folders: [] };
  const store = attempt(problems, 'the stored events', () => readStore(paths, cache)) ?? noStore;
  const marks = attempt(problems, 'the stored marks', () => readMarks(paths, cache));
  const aliases = attempt(problems, 'the stored names', () => readAliases(paths, cache));
  const evidence = gatherEvidence(system, manifest, store, cache, problems);

  const now = system.now();
  const repositories = new Map<string, Repository>();
  const all: Session[] = [];
  for (const [key, known] of evidence) {
    const { cwd } = known.facts;
    const repository = repositories.get(cwd) ?? (await repositoryAt(cwd, cache));
    repositories.set(cwd, repository);
    const ownMarks = marks?.byKey.get(key) ?? {};
    const alias = aliases?.get(repository.root) ?? null;
    const session = toSession(known, repository, { marks: ownMarks, alias, config }, now);
    if (ownMarks.dismissed && !session.hidden) tidy(() => clearMark(paths, key, 'dismissed'));
    all.push(session);
  }
  all.sort(inBoardOrder);

  if (found === 'damaged')
    problems.push({ ...damagedFiles([paths.manifest], paths), remedy: 'Run claudebar install' });
  const damaged = [...store.damaged, ...(marks?.damaged ?? [])];
  if (damaged.length > 0) problems.push(damagedFiles(damaged, paths));

  const language = await languageOf(config, system, cache);
  const projects = recentProjects(paths, cache, [...evidence.values(), ...store.sessions], now);

  // Looking at the board before an install leaves nothing behind.
  tidy(() => {
    if (!statOf(paths.home)) return;
    const liveKeys = new Set(evidence.keys());
    // In case the cache is the cause of a problem.
    if (problems.some(({ remedy }) => remedy === ASK_DOCTOR)) cache.discard();
    else cache.save();
    sweep(store, liveKeys, now);
    sweepMarks(paths, liveKeys, now);
  });

  const isShown = ({ hidden }: Session): boolean =>
    !hidden || (hidden === 'unattended' && config.SHOW_UNATTENDED);
  const dismissed = all.filter(({ hidden }) => hidden === 'dismissed').length;
  const board = {
    dismissed,
    now,
    sessions: all.filter(isShown),
    problems,
    installed: found !== 'missing',
    language,
  };
  return { board, config, all, evidence, projects, manifest };
}

function gatherEvidence(
  system: System,
  manifest: Manifest,
  store: Store,
  cache: Cache,
  problems: Problem[],
): Map<string, Evidence> {
  const onProblem = (problem: Problem): void => void problems.push(problem);
  const found = Object.entries(OBSERVERS).flatMap(([agent, observe]) => {
    const stored = store.sessions.filter((session) => session.agent === agent);
    const survey = { system, cache, configDirs: configDirsOf(manifest, agent), stored, onProblem };
    return attempt(problems, `the ${agent} sessions`, () => observe(survey)) ?? [];
  });
  return new Map(found.map((evidence) => [sessionKey(evidence.agent, evidence.id), evidence]));
}

function attempt<T>(problems: Problem[], subject: string, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    problems.push({ what: `Cannot read ${subject}: ${messageOf(error)}`, remedy: ASK_DOCTOR });
    return undefined;
  }
}

function damagedFiles([first = '', ...others]: string[], paths: Paths): Problem {
  return {
    what: others.length > 0 ? `${others.length + 1} stored files are damaged` : 'A stored file is damaged',
    remedy: `Delete ${withTilde(first, paths.userHome)}`,
  };
}
