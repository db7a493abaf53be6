// Where plans meet the machine.
import type { Session } from '../../core/session.ts';
import type { System } from '../../core/system.ts';
import { terminalVariables } from '../../core/terminal-env.ts';
import type { LoadedBoard } from '../../hooks/load-board.ts';
import { carryOut } from './plan.ts';
import { planFocus, planFrontCheck, planOpen, type Setting, type Target } from './plans.ts';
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

function targetOf({ key }: Session, { evidence }: LoadedBoard): Target {
  const { facts, attach = null } = evidence.get(key) ?? {};
  return { pid: facts?.pid ?? 0, env: facts?.terminal ?? {}, attach };
}

export async function focusSession(session: Session, loaded: LoadedBoard, system: System): Promise<Result> {
  const result = await carryOut(
    planFocus(targetOf(session, loaded), settingFor(session, loaded, system)),
    system,
    LIMIT_MS,
  );
  const warning = `The terminal did not answer within ${LIMIT_MS / 1000} seconds. If macOS is asking about Automation, allow it and try again.`;
  return result ?? { shown: false, warning };
}

export async function isInFront(session: Session, loaded: LoadedBoard, system: System): Promise<boolean> {
  const plan = planFrontCheck(targetOf(session, loaded), settingFor(session, loaded, system));
  return (await carryOut(plan, system, FRONT_CHECK_LIMIT_MS)) ?? false;
}

export async function openInTerminal(launch: Launch, loaded: LoadedBoard, system: System): Promise<boolean> {
  const setting = settingFor({ cwd: launch.dir, root: launch.dir, title: null }, loaded, system);
  return (await carryOut(planOpen(launch, setting), system, LIMIT_MS)) ?? false;
}
