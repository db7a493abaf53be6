// The entry points for focusing a session, checking whether it is in front, and opening a terminal. Each
// picks its steps from strategies.ts, and runs them on this machine within a time limit.
import type { LoadedBoard } from '../../board/read.ts';
import type { Evidence } from '../../core/model/evidence.ts';
import { isRemote, LOCAL, machineOf } from '../../core/model/origin.ts';
import type { Session } from '../../core/model/session.ts';
import type { Runner } from '../../core/system/run.ts';
import type { System } from '../../core/system/system.ts';
import { terminalVariables } from '../../core/system/terminal-env.ts';
import { deniedWarning, isDenied } from './applescript.ts';
import type { LocalSession } from './daemon-client.ts';
import type { ProcessLocation } from './locate.ts';
import { responsibleApp } from './responsible-app.ts';
import type { SandboxRef } from './sandbox.ts';
import { runSteps, type Steps } from './steps.ts';
import {
  focusLocalSession,
  focusRemoteSession,
  focusSandboxSession,
  type FocusSettings,
  type FocusTarget,
  isLocalSessionInFront,
  isSandboxInFront,
  locateSession,
  openTerminalWindow,
} from './strategies.ts';
import type { FocusResult, Launch } from './terminal.ts';

const TIME_LIMIT_MS = 8000;
/** The check for whether a session is in front has a shorter limit, since drawing the menu waits for it. */
const FRONT_CHECK_TIME_LIMIT_MS = 1500;

function settingsFor(
  session: FocusSettings['session'] & { key?: string },
  { all, config, projects }: LoadedBoard,
  { platform, env, paths, now }: System,
): FocusSettings {
  const sameFolder = projects.filter(({ dir }) => dir === session.cwd);
  return {
    platform,
    config,
    session,
    otherTitles: all.flatMap(({ key, title }) => (title && key !== session.key ? [title] : [])),
    now: now(),
    userHome: paths.userHome,
    shell: env.SHELL ?? (platform === 'darwin' ? '/bin/zsh' : '/bin/bash'),
    responsibleApp: responsibleApp(env),
    knownTerminals: [terminalVariables(env), ...[...sameFolder, ...projects].map(({ terminal }) => terminal)],
    preferredTerminal: env.TERMINAL,
  };
}

function localSessionOf({ state, since }: Session, evidence: Evidence): LocalSession {
  return { ...evidence, idleSince: state === 'ready' || state === 'error' ? since : null };
}

function targetOf(session: Session, evidence: Evidence, loaded: LoadedBoard): FocusTarget {
  const others = loaded.all.flatMap((other) => {
    const found = other.key !== session.key && loaded.evidence.get(other.key);
    return found ? [localSessionOf(other, found)] : [];
  });
  return { session: localSessionOf(session, evidence), others };
}

function sandboxOf({ key, origin, root, cwd }: Session, { all, projects }: LoadedBoard): SandboxRef {
  const localRoots = all.filter((session) => session.origin === LOCAL).map((session) => session.root);
  const neighbours = all.filter(
    (other) =>
      other.origin === origin && other.key !== key && !other.background && other.hidden !== 'unattended',
  );
  return {
    name: machineOf(origin),
    claimedDirs: [root, cwd],
    knownDirs: [...localRoots, ...projects.map(({ dir }) => dir)],
    sessionCount: neighbours.length + 1,
  };
}

/** A guest's folders are replaced by the user's home, since a terminal's steps could otherwise open them. */
function settingsForGuest({ key, title }: Session, loaded: LoadedBoard, system: System): FocusSettings {
  return settingsFor({ key, cwd: system.paths.userHome, root: system.paths.userHome, title }, loaded, system);
}

export async function focusSession(
  session: Session,
  loaded: LoadedBoard,
  system: System,
): Promise<FocusResult> {
  const evidence = loaded.evidence.get(session.key);
  const steps = evidence
    ? focusLocalSession(targetOf(session, evidence, loaded), settingsFor(session, loaded, system))
    : isRemote(session.origin)
      ? focusRemoteSession(machineOf(session.origin), settingsForGuest(session, loaded, system))
      : focusSandboxSession(sandboxOf(session, loaded), settingsForGuest(session, loaded, system));
  const warning = `The terminal did not answer within ${TIME_LIMIT_MS / 1000} seconds. If macOS is asking whether ${responsibleApp(system.env)} may control it, allow it and try again.`;
  return (await runSteps(steps, system, TIME_LIMIT_MS)) ?? { shown: false, warning };
}

export async function isInFront(session: Session, loaded: LoadedBoard, system: System): Promise<boolean> {
  if (isRemote(session.origin)) return false;
  const evidence = loaded.evidence.get(session.key);
  const steps = evidence
    ? isLocalSessionInFront(targetOf(session, evidence, loaded), settingsFor(session, loaded, system))
    : isSandboxInFront(sandboxOf(session, loaded), settingsForGuest(session, loaded, system));
  return (await runSteps(steps, system, FRONT_CHECK_TIME_LIMIT_MS)) ?? false;
}

/** Where a local session is shown, if that can be known. */
export async function findTerminal(
  session: Session,
  loaded: LoadedBoard,
  system: System,
): Promise<ProcessLocation | undefined> {
  const evidence = loaded.evidence.get(session.key);
  if (!evidence) return undefined;
  const steps = locateSession(targetOf(session, evidence, loaded), settingsFor(session, loaded, system));
  const location = await runSteps(steps, system, FRONT_CHECK_TIME_LIMIT_MS);
  return location && 'tty' in location ? location : undefined;
}

/**
 * Runs steps that open a terminal. Several may be tried, and a refused permission explains a failure in any of them.
 * The result is undefined if the time ran out.
 */
export async function runOpeningSteps<T>(
  dir: string,
  stepsFor: (settings: FocusSettings) => Steps<T>,
  loaded: LoadedBoard,
  system: System,
): Promise<{ result: T | undefined; warning: string | undefined }> {
  const settings = settingsFor({ cwd: dir, root: dir, title: null }, loaded, system);
  let warning: string | undefined;
  const run: Runner = async (command) => {
    const result = await system.run(command);
    if (isDenied(result)) warning = deniedWarning(settings.responsibleApp, 'the terminal');
    return result;
  };
  const result = await runSteps(stepsFor(settings), { ...system, run }, TIME_LIMIT_MS);
  return { result, warning };
}

export async function openInTerminal(
  launch: Launch,
  loaded: LoadedBoard,
  system: System,
): Promise<FocusResult> {
  const stepsFor = (settings: FocusSettings): Steps<boolean> => openTerminalWindow(launch, settings);
  const { result: shown, warning } = await runOpeningSteps(launch.dir, stepsFor, loaded, system);
  return shown ? { shown } : { shown: false, warning };
}
