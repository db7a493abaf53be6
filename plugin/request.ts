// What the launcher sends the daemon when it wants a drawing: one line that holds everything in which two
// callers can differ. The saved drawing begins with the same line, so it is never printed for another caller.
import { aliasOf, SETTING_KEYS } from '../core/config/settings.ts';
import { BUILD_ID } from '../core/system/build.ts';
import type { Env } from '../core/system/paths.ts';
import { OBSERVER_VARIABLES } from '../hooks/agents.ts';
import { MENU_HOST_VARIABLES, MENU_HOSTS, type MenuHost } from '../render/menu/hosts.ts';

/** Separates the build, the command, each variable and the input. JSON cannot contain this character. */
export const SEPARATOR = '\x1f';
export const REQUEST_BUILD = BUILD_ID.slice(0, 12);

/** The second line of a saved drawing. With `declined`, the caller has to run Node itself. */
export const ANSWERS = { drawn: 'drawn', declined: 'declined' };

/** The caller's variables that can affect a drawing. No other variable reaches the daemon. */
export const CALLER_VARIABLES = [
  ...new Set([
    ...MENU_HOST_VARIABLES,
    ...['COLUMNS', 'NO_COLOR', 'LC_ALL', 'LC_MESSAGES', 'LANG'],
    ...OBSERVER_VARIABLES,
    ...SETTING_KEYS,
    ...SETTING_KEYS.map(aliasOf),
  ]),
];

export type DrawingRequest =
  | { command: 'menu'; env: Env; namedHost: MenuHost | undefined }
  | { command: 'statusline'; env: Env; input: string; isTee: boolean };

/** Returns undefined for a line that this build's launcher did not write. */
export function parseRequest(line: string): DrawingRequest | undefined {
  const [build, commandLine = '', ...assignments] = line.split(SEPARATOR);
  const input = assignments.pop();
  if (build !== REQUEST_BUILD || input === undefined) return undefined;
  const env: Record<string, string> = {};
  for (const assignment of assignments) {
    const [name = '', ...value] = assignment.split('=');
    env[name] = value.join('=');
  }
  const [command, flag, host] = commandLine.split(' ');
  if (command === 'menu') return { command, env, namedHost: MENU_HOSTS.find((name) => name === host) };
  return command === 'statusline' ? { command, env, input, isTee: flag === '--tee' } : undefined;
}
