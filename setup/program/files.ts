// Plans copying the program into claudebar's home, and removing it from there.
import fs from 'node:fs';
import path from 'node:path';
import { Failure } from '../../core/base/errors.ts';
import { listDir, readText, statOf } from '../../core/system/files.ts';
import { type Paths, withTilde } from '../../core/system/paths.ts';
import { readRunningPid } from '../../core/system/pid-file.ts';
import type { System } from '../../core/system/system.ts';
import type { Bundles } from '../context.ts';
import { type Change, planRemoval, planWrites } from '../plan.ts';
import { LAUNCHER_MARK, launcherScript } from './launcher.ts';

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
        // The cache holds code compiled from the old bundles.
        fs.rmSync(paths.cache, { recursive: true, force: true });
      },
    })),
    ...planRemoval(
      'Remove files of an earlier release',
      leftovers.map((name) => `${paths.lib}/${name}`),
    ),
  ];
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
  // Hooks, menu actions and `config set` may have written files here before the install.
  const ours = Object.values(paths);
  return listDir(paths.home).every(
    (name) => name === '.DS_Store' || (name !== 'lib' && ours.includes(`${paths.home}/${name}`)),
  );
}

export function planProgramRemoval(paths: Paths, purge: boolean): Change[] {
  if (!isOwnHome(paths)) return [];
  const home = withTilde(paths.home, paths.userHome);
  const kept = [paths.config, paths.aliases, paths.backups, paths.busyBarProfile];
  const inHome = Object.values<string>({ ...paths }).filter((file) => file.startsWith(`${paths.home}/`));
  const program = [...inHome.filter((file) => !kept.includes(file)), `${paths.failureLog}.old`];
  // `planRemoval` would miss backups that do not exist yet: removing the hooks may create the first ones.
  const removeKept = (): void => kept.forEach((file) => fs.rmSync(file, { recursive: true, force: true }));
  return [
    ...planRemoval(`Remove the program and its records from ${home}`, program),
    ...(purge && statOf(paths.home)
      ? [{ summary: 'Remove the config, project names and backups', apply: removeKept }]
      : []),
  ];
}
