// A plan is a generator that yields commands and is handed their outcomes. It does nothing itself, so every
// terminal's logic is tested without that terminal, and one runner keeps the time limit for all of them.
import type { Command, CommandResult } from '../../core/system/run.ts';
import type { System } from '../../core/system/system.ts';

export type Steps<T> = Generator<Command, T, CommandResult>;

export function* run(...argv: Command['argv']): Steps<CommandResult> {
  return yield { argv };
}

/** A menu's host is started at login, with only the system's directories on its PATH. */
function pathFor({ env, paths: { userHome }, applicationsDir }: System): string {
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

/** Undefined if the time ran out. */
export async function runSteps<T>(plan: Steps<T>, system: System, limitMs: number): Promise<T | undefined> {
  const deadline = system.now() + limitMs;
  const PATH = pathFor(system);
  let step = plan.next();
  while (!step.done) {
    const outcome = await system.run({
      ...step.value,
      env: { PATH, ...step.value.env },
      timeoutMs: deadline - system.now(),
    });
    if (system.now() >= deadline) return undefined;
    step = plan.next(outcome);
  }
  return step.value;
}
