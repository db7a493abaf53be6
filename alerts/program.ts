// Hands an alert to the program that ALERT_PROGRAM names.
import { excerpt } from '../core/base/text.ts';
import { resolveUserPath } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import type { AlertMessage } from '../render/alert-message.ts';

const TIME_LIMIT_MS = 10_000;

/** A process of our own runs the program and keeps its time limit, so that no refresh waits for it. */
export async function startProgram(message: AlertMessage, { paths, run }: System): Promise<void> {
  await run({
    argv: [paths.launcher, 'send-alert', 'program'],
    input: JSON.stringify(message),
    detached: true,
  });
}

/** Returns why the program failed, if it did. */
export async function runProgram(
  name: string,
  json: string,
  { paths, run }: System,
): Promise<string | undefined> {
  const { userHome } = paths;
  const program = name.startsWith('~') ? resolveUserPath(name, userHome) : name;
  const { ok, stderr, isMissing } = await run({
    argv: [program],
    input: `${json}\n`,
    cwd: userHome,
    timeoutMs: TIME_LIMIT_MS,
    isOwnGroup: true,
  });
  if (isMissing)
    return `there is no program "${name}"; give a name on the PATH or a full path, with no arguments`;
  return ok ? undefined : (excerpt(stderr) ?? 'it gave no reason');
}
