import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { bestEffort } from './files.ts';
import type { Env } from './paths.ts';

export interface Command {
  argv: readonly [string, ...string[]];
  env?: Env;
  cwd?: string;
  input?: string;
  timeoutMs?: number;
  /** Hands the user's terminal to the command, with no time limit. */
  interactive?: boolean;
  /** The command outlives this process and shares no pipe with it. It succeeds unless it fails at once. */
  detached?: boolean;
  /** At the time limit, whatever the command has started is killed with it. */
  isOwnGroup?: boolean;
}

export interface CommandResult {
  ok: boolean;
  stdout: string;
  /** What the command wrote to stderr or, if it failed silently, why it failed. */
  stderr: string;
  /** The program is not installed. */
  isMissing?: boolean;
}

/** Runs a command and never rejects: a missing program or a timeout is reported in the result. */
export type Runner = (command: Command) => Promise<CommandResult>;

const DEFAULT_TIMEOUT_MS = 10_000;

const EARLY_FAILURE_MS = 200;

export async function run(command: Command, env: Env): Promise<CommandResult> {
  const [file, ...args] = command.argv;
  const options = { env: { ...env, ...command.env }, extendEnv: false, cwd: command.cwd, reject: false };
  if (command.detached) {
    const stdin = command.input === undefined ? 'ignore' : Buffer.from(command.input);
    const child = execa(file, args, {
      ...options,
      stdio: [stdin, 'ignore', 'ignore'],
      detached: true,
      cleanup: false,
    });
    child.unref();
    const started = delay(EARLY_FAILURE_MS, { ok: true, stdout: '', stderr: '' });
    return Promise.race([child.then(toCommandResult), started]);
  }
  if (command.interactive) return toCommandResult(await execa(file, args, { ...options, stdio: 'inherit' }));

  const timeout = command.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const child = execa(file, args, {
    ...options,
    input: command.input ?? '',
    timeout,
    killSignal: 'SIGKILL',
    detached: command.isOwnGroup,
  });
  // The command's own children can hold its pipes open after it has been killed.
  const pipeTimer = setTimeout(() => child.stdio.forEach((stream) => stream?.destroy()), timeout + 100);
  const result = await child.finally(() => clearTimeout(pipeTimer));
  const { pid } = child;
  if (command.isOwnGroup && result.timedOut && pid) bestEffort(() => process.kill(-pid, 'SIGKILL'));
  return toCommandResult(result);
}

function toCommandResult(result: {
  failed: boolean;
  code?: string;
  stdout?: string;
  stderr?: string;
  shortMessage?: string;
}): CommandResult {
  return {
    ok: !result.failed,
    stdout: result.stdout ?? '',
    stderr: result.stderr || (result.shortMessage ?? ''),
    isMissing: result.code === 'ENOENT',
  };
}
