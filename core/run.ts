import { execa } from 'execa';
import type { Env } from './paths.ts';

export interface Command {
  argv: readonly [string, ...string[]];
  env?: Env;
  input?: string;
  timeoutMs?: number;
  /** Hands the user's terminal to the command, with no time limit. */
  interactive?: boolean;
}

export interface Outcome {
  ok: boolean;
  stdout: string;
  /** What the command wrote to stderr or, if it failed without a word, why it failed. */
  stderr: string;
}

/** Never rejects: a missing program or a timeout is an outcome like any other. */
export type Runner = (command: Command) => Promise<Outcome>;

const DEFAULT_TIMEOUT_MS = 10_000;

export async function run(command: Command, env: Env): Promise<Outcome> {
  const [file, ...args] = command.argv;
  const result = await execa(file, args, {
    env: { ...env, ...command.env },
    extendEnv: false,
    reject: false,
    ...(command.interactive
      ? { stdio: 'inherit' }
      : { input: command.input ?? '', timeout: command.timeoutMs ?? DEFAULT_TIMEOUT_MS }),
  });
  return {
    ok: !result.failed,
    stdout: String(result.stdout ?? ''),
    stderr: String(result.stderr || (result.shortMessage ?? '')),
  };
}
