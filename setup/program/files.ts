// Plans copying the program into claudebar's home, and removing it from there.
import fs from 'node:fs';
import path from 'node:path';
import { Failure, hasCode } from '../../core/base/errors.ts';
import { forgetStarts } from '../../core/daemon/starts.ts';
import { findAbandonedIn } from '../../core/store/abandoned-files.ts';
import { readManifest } from '../../core/store/manifest.ts';
import { earlierLog } from '../../core/store/rotated-log.ts';
import { bestEffort, listDir, readText, statOf } from '../../core/system/files.ts';
import { LAUNCHER_MARK } from '../../core/system/installed-release.ts';
import { type Paths, withTilde } from '../../core/system/paths.ts';
import { readRunningPid } from '../../core/system/pid-file.ts';
import { stopProcessIn } from '../../core/system/stop-process.ts';
import type { System } from '../../core/system/system.ts';
import { SETUPS } from '../../hooks/agents.ts';
import { kitFiles } from '../../sbx-kit/kit.ts';
import type { Bundles } from '../context.ts';
import { type Change, type OwnFile, planRemoval, planWrites } from '../plan.ts';
import { launcherScript } from './launcher.ts';

const REMOVAL_ATTEMPTS = 20;
/** The end of a temporary file's name. */
const STAGED = /(\.claudebar)?\.\d+\.tmp$/;

/** Copies the program into the home, so that it outlives the checkout or the npx cache that it came from. */
export function planProgram(system: System, bundles: Bundles, isSandbox: boolean): Change[] {
  const { paths } = system;
  const home = withTilde(paths.home, paths.userHome);
  if (!isOwnHome(paths))
    throw new Failure(`${paths.home} holds other files`, 'point CLAUDEBAR_HOME at a folder of its own');
  const isPrivate = ((statOf(paths.home)?.mode ?? 0) & 0o777) === 0o700;
  const makePrivate = (): void => {
    fs.mkdirSync(paths.home, { recursive: true });
    fs.chmodSync(paths.home, 0o700);
  };
  const copy = planWrites(`Copy the program into ${home}`, [
    ...[...bundles].map(([name, content]) => ({ file: `${paths.lib}/${name}`, content, mode: 0o644 })),
    ...(isSandbox ? [] : listKitFiles(bundles, paths)),
    { file: paths.launcher, content: launcherScript(paths, isSandbox), mode: 0o755 },
  ]);
  const replacedAt = copy.length > 0 ? Infinity : (statOf(`${paths.lib}/cli.cjs`)?.mtimeMs ?? 0);
  // A process of the earlier release loads some of its bundles only when it first needs them.
  const leftovers = hasResidentProcessFromBefore(replacedAt, system)
    ? []
    : listDir(paths.lib).filter((name) => /\.[cm]js$/.test(name) && !bundles.has(name));
  const nodePath = { file: paths.nodePath, content: `${process.execPath}\n`, mode: 0o644 };
  const hadNode = readText(paths.nodePath) !== undefined;
  return [
    ...(isPrivate ? [] : [{ summary: `Make ${home}, readable by you alone`, apply: makePrivate }]),
    ...planWrites(`${hadNode ? 'Switch to' : 'Use'} Node at ${withTilde(process.execPath, paths.userHome)}`, [
      nodePath,
    ]),
    ...copy.map(({ summary, apply }) => ({
      summary,
      async apply(): Promise<void> {
        await apply();
        removeCompiledCode(paths);
        // A hook that adds to one of these folders meanwhile is already starting the new daemon.
        for (const dir of [paths.daemonStarts, paths.relayStarts]) bestEffort(() => forgetStarts(dir));
      },
    })),
    ...planRemoval(
      'Remove files of an earlier release',
      leftovers.map((name) => `${paths.lib}/${name}`),
    ),
  ];
}

/** Every host gets the sandbox kit, so that sbx can be installed later. */
function listKitFiles(bundles: Bundles, paths: Paths): OwnFile[] {
  const agents = Object.values(SETUPS).flatMap(({ kit }) => kit ?? []);
  return [...kitFiles(bundles, agents)].map(([name, content]) => ({
    file: `${paths.kit}/${name}`,
    content,
    mode: 0o644,
  }));
}

/** Only the code that V8 compiled from the old bundles would stay for ever; the rest of the cache is reused. */
function removeCompiledCode({ cache }: Paths): void {
  for (const name of listDir(cache).filter((file) => file.endsWith('.v8')))
    fs.rmSync(`${cache}/${name}`, { force: true });
}

/** Whether a `serve` or a relay that started before `time` is still running. */
function hasResidentProcessFromBefore(time: number, system: System): boolean {
  const pids = [system.paths.serve, system.paths.relay].flatMap((file) => readRunningPid(file, system) ?? []);
  return [...system.findProcesses(pids).values()].some(({ startedAt }) => startedAt < time);
}

/**
 * Whether the home folder is claudebar's alone. It must be, since install makes it private and uninstall
 * empties it.
 */
function isOwnHome(paths: Paths): boolean {
  // The launcher's content is checked, because an npm prefix has a bin/claudebar too.
  if (readText(paths.launcher)?.includes(LAUNCHER_MARK) || path.basename(paths.home) === '.claudebar')
    return true;
  // Install writes the manifest first and uninstall removes it last, so it marks an interrupted run's folder.
  if (readManifest(paths).found === 'whole') return true;
  // Hooks, menu actions and `config set` may have written files here before the install.
  const ours = Object.values(paths);
  return listDir(paths.home).every(
    (name) =>
      name === '.DS_Store' || (name !== 'lib' && ours.includes(`${paths.home}/${name.replace(STAGED, '')}`)),
  );
}

export function planProgramRemoval(system: System, purge: boolean): Change[] {
  const { paths } = system;
  if (!isOwnHome(paths)) return [];
  const home = withTilde(paths.home, paths.userHome);
  const kept = [paths.config, paths.aliases, paths.backups, paths.busyBarProfile];
  const removedLast = [paths.manifest, paths.locks];
  const inHome = Object.values<string>({ ...paths }).filter((file) => file.startsWith(`${paths.home}/`));
  const program = [
    ...inHome.filter((file) => ![...kept, ...removedLast].includes(file)),
    ...[paths.failureLog, paths.answerLog].map(earlierLog),
  ];
  const bin = path.dirname(paths.launcher);
  // `planRemoval` would miss backups that do not exist yet: removing the hooks may create the first ones.
  const removeKept = (): void => kept.forEach((file) => removeDespiteWriters(file));
  async function removeProgram(): Promise<void> {
    // The launcher goes first, since no daemon starts without it.
    fs.rmSync(paths.launcher, { force: true });
    for (const pidFile of [paths.daemon, paths.relay]) await stopProcessIn(pidFile, system);
    for (const file of [...program, ...[paths.home, bin].flatMap(findAbandonedIn)])
      removeDespiteWriters(file);
    bestEffort(() => fs.rmdirSync(bin));
    fs.rmSync(paths.manifest, { force: true });
  }
  const present = [...program, paths.manifest, ...findAbandonedIn(paths.home)];
  const hasPurgeable = [...kept, ...present].some((file) => fs.existsSync(file));
  return [
    ...planRemoval(`Remove the program and its records from ${home}`, present).map(({ summary }) => ({
      summary,
      apply: removeProgram,
    })),
    ...(purge && hasPurgeable
      ? [{ summary: 'Remove the config, project names and backups', apply: removeKept }]
      : []),
  ];
}

/** A hook or a status line that was already running may add a file to a folder while it is being emptied. */
function removeDespiteWriters(file: string, attempts = REMOVAL_ATTEMPTS): void {
  try {
    fs.rmSync(file, { recursive: true, force: true });
  } catch (error) {
    if (!hasCode(error, 'ENOTEMPTY') || attempts === 1) throw error;
    removeDespiteWriters(file, attempts - 1);
  }
}
