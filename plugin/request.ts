// What the launcher sends the daemon when it wants a drawing. A request has three lines:
//   1. everything in which two callers' drawings can differ: the build, the command, the values that a status
//      line shows, and the variables
//   2. for a status line, a figure that grows with each reply of the model
//   3. for a status line, its input
// The saved drawing begins with the first two, so that it is never printed for another caller.
import { aliasOf, SETTING_KEYS } from '../core/config/settings.ts';
import { BUILD_ID } from '../core/system/build.ts';
import type { Env } from '../core/system/paths.ts';
import { listObserverVariables } from '../hooks/agents.ts';
import { MENU_HOST_VARIABLES, MENU_HOSTS, type MenuHost } from '../render/menu/hosts.ts';

/** Separates the parts of the first line. JSON cannot contain this character. */
export const SEPARATOR = '\x1f';
export const REQUEST_BUILD = BUILD_ID.slice(0, 8);

/** In place of a drawing's second line, this tells the caller to run Node itself. */
export const DECLINED = 'declined';

/** The caller's variables that can affect a drawing. No other variable reaches the daemon. */
export const CALLER_VARIABLES = [
  ...new Set([
    ...MENU_HOST_VARIABLES,
    ...['COLUMNS', 'NO_COLOR', 'LC_ALL', 'LC_MESSAGES', 'LANG'],
    ...listObserverVariables(),
    ...SETTING_KEYS,
    ...SETTING_KEYS.map(aliasOf),
  ]),
];

export type DrawingRequest =
  | { command: 'menu'; env: Env; namedHost: MenuHost | undefined }
  | { command: 'statusline'; env: Env; input: string; isTee: boolean };

/** Returns undefined for a request that this build's launcher did not write. */
export function parseRequest(text: string): DrawingRequest | undefined {
  const [firstLine = '', , input = '', ...rest] = text.split('\n');
  const [build, commandLine = '', , ...assignments] = firstLine.split(SEPARATOR);
  // A variable with a line break in it makes more lines.
  if (build !== REQUEST_BUILD || rest.length > 1) return undefined;
  const env: Record<string, string> = {};
  for (const assignment of assignments) {
    const [name = '', ...value] = assignment.split('=');
    env[name] = value.join('=');
  }
  const [command, flag, host] = commandLine.split(' ');
  if (command === 'menu') return { command, env, namedHost: MENU_HOSTS.find((name) => name === host) };
  return command === 'statusline' ? { command, env, input, isTee: flag === '--tee' } : undefined;
}
