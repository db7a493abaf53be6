import type { Env } from './paths.ts';

/** All that is kept of an agent's environment, which also holds its API key. */
const TERMINAL_VARIABLES = ['TERM_PROGRAM', 'TERMINAL_EMULATOR', '__CFBundleIdentifier'];
const LONGEST_VALUE = 300;

export function terminalVariables(env: Env): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const name of TERMINAL_VARIABLES) {
    const value = env[name];
    if (value && value.length <= LONGEST_VALUE) kept[name] = value;
  }
  return kept;
}
