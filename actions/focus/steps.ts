// `Steps` is a generator that yields commands and receives their results. It does no I/O itself, so every
// terminal's logic is tested without that terminal, and one runner enforces the time limit for all of them.
import type { Command, CommandResult } from '../../core/system/run.ts';
import type { System } from '../../core/system/system.ts';

export type Steps<T> = Generator<Command, T, CommandResult>;

/** The step that runs one command. */
export function* runCommand(...argv: Command['argv']): Steps<CommandResult> {
  return yield { argv };
}

/** Adds the usual install folders to PATH, since a menu host starts at login with only the system's. */
function extendedPath({ env, paths: { userHome }, applicationsDir }: System): string {
  return [
    env.PATH ?? '/usr/bin:/bin',
    '/opt/homebrew/bin',
    '/usr/local/bin',
    '/opt/local/bin',
    ...['.local/bin', '.cargo/bin', '.nix-profile/bin'].map((dir) => `${userHome}/${dir}`),
    ...['Library/Application Support', '.local/share'].map(
      (dir) => `${userHome}/${dir}/JetBrains/Toolbox/scripts`,
    ),
    ...['kitty', 'WezTerm'].map((app) => `${applicationsDir}/${app}.app/Contents/MacOS`),
  ].join(':');
}

/** Runs each command that `steps` yields. Returns the steps' result, or undefined if the time ran out. */
export async function runSteps<T>(steps: Steps<T>, system: System, limitMs: number): Promise<T | undefined> {
  const deadline = system.now() + limitMs;
  const PATH = extendedPath(system);
  let step = steps.next();
  while (!step.done) {
    const result = await system.run({
      ...step.value,
      env: { PATH, ...step.value.env },
      timeoutMs: deadline - system.now(),
    });
    if (system.now() >= deadline) return undefined;
    step = steps.next(result);
  }
  return step.value;
}
