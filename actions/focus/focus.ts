// Where plans meet the machine.
import { type Evidence, HOST, isRemote, machineOf, type Session } from '../../core/model/session.ts';
import type { System } from '../../core/system/system.ts';
import { terminalVariables } from '../../core/system/terminal-env.ts';
import type { LoadedBoard } from '../../board/load.ts';
import { carryOut } from './steps.ts';
import {
  planBoxFocus,
  planBoxFrontCheck,
  planFocus,
  planFrontCheck,
  planOpen,
  planRemoteFocus,
  type Setting,
  type Target,
} from './strategies.ts';
import type { Box } from './sandbox.ts';
import type { Launch, Result } from './terminal.ts';

const LIMIT_MS = 8000;
/** A drawing of the menu waits for this one. */
const FRONT_CHECK_LIMIT_MS = 1500;

function settingFor(
  session: Setting['session'],
  { config, projects }: LoadedBoard,
  { platform, env, paths }: System,
): Setting {
  const sameFolder = projects.filter(({ dir }) => dir === session.cwd);
  return {
    platform,
    config,
    session,
    userHome: paths.userHome,
    shell: env.SHELL ?? (platform === 'darwin' ? '/bin/zsh' : '/bin/bash'),
    knownTerminals: [terminalVariables(env), ...[...sameFolder, ...projects].map(({ terminal }) => terminal)],
    preferredTerminal: env.TERMINAL,
  };
}

function targetOf(
  { facts: { pid, terminal, cwd }, attach, client, hookEvents }: Evidence,
  now: number,
): Target {
  const promptedAt = hookEvents.findLast(({ type }) => type === 'prompted')?.at ?? now;
  const silence = now - (hookEvents.at(-1)?.at ?? 0);
  return {
    pid,
    env: terminal,
    attach,
    client: client && { ...client, cwd, age: now - client.createdAt, silence, promptedAt },
  };
}

function boxOf({ origin, root, cwd }: Session, { all, projects }: LoadedBoard): Box {
  const own = all.filter((session) => session.origin === HOST).map((session) => session.root);
  return {
    name: machineOf(origin),
    claimedDirs: [root, cwd],
    knownDirs: [...own, ...projects.map(({ dir }) => dir)],
  };
}

/** Another machine's folders must not reach the terminals' plans, which would open them. */
function settingForGuest({ title }: Session, loaded: LoadedBoard, system: System): Setting {
  return settingFor({ cwd: system.paths.userHome, root: system.paths.userHome, title }, loaded, system);
}

export async function focusSession(session: Session, loaded: LoadedBoard, system: System): Promise<Result> {
  const evidence = loaded.evidence.get(session.key);
  const plan = evidence
    ? planFocus(targetOf(evidence, system.now()), settingFor(session, loaded, system))
    : isRemote(session.origin)
      ? planRemoteFocus(machineOf(session.origin), settingForGuest(session, loaded, system))
      : planBoxFocus(boxOf(session, loaded), settingForGuest(session, loaded, system));
  const warning = `The terminal did not answer within ${LIMIT_MS / 1000} seconds. If macOS is asking about Automation, allow it and try again.`;
  return (await carryOut(plan, system, LIMIT_MS)) ?? { shown: false, warning };
}

export async function isInFront(session: Session, loaded: LoadedBoard, system: System): Promise<boolean> {
  if (isRemote(session.origin)) return false;
  const evidence = loaded.evidence.get(session.key);
  const plan = evidence
    ? planFrontCheck(targetOf(evidence, system.now()), settingFor(session, loaded, system))
    : planBoxFrontCheck(boxOf(session, loaded), settingForGuest(session, loaded, system));
  return (await carryOut(plan, system, FRONT_CHECK_LIMIT_MS)) ?? false;
}

export async function openInTerminal(launch: Launch, loaded: LoadedBoard, system: System): Promise<boolean> {
  const setting = settingFor({ cwd: launch.dir, root: launch.dir, title: null }, loaded, system);
  return (await carryOut(planOpen(launch, setting), system, LIMIT_MS)) ?? false;
}
