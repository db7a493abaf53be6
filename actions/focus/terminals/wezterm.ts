import * as z from 'zod/mini';
import { parseJson } from '../../../core/system/files.ts';
import type { CommandResult } from '../../../core/system/run.ts';
import { inLoginShell, isAppOrWindowInFront, raiseApp, raiseAppOnly, startTerminal } from '../apps.ts';
import type { ProcessLocation } from '../locate.ts';
import type { Steps } from '../steps.ts';
import type { TerminalApp } from '../terminal.ts';

const APP = 'com.github.wez.wezterm';
const clientsSchema = z.array(z.object({ focused_pane_id: z.nullable(z.number()) }));

function* runCli({ env: { WEZTERM_UNIX_SOCKET } }: ProcessLocation, ...args: string[]): Steps<CommandResult> {
  return yield { argv: ['wezterm', 'cli', ...args], env: { WEZTERM_UNIX_SOCKET } };
}

export const wezterm: TerminalApp = {
  name: 'WezTerm',
  bundleId: APP,
  process: /(^|\/)wezterm-(gui|mux)/,
  matchesEnv: (env) => env.TERM_PROGRAM === 'WezTerm',
  *focus(location, context) {
    const pane = /^\d+$/.exec(location.env.WEZTERM_PANE ?? '')?.[0];
    if (pane && (yield* runCli(location, 'activate-pane', '--pane-id', pane)).ok)
      return { ...(yield* raiseApp(APP, location, context)), shown: true };
    return yield* raiseAppOnly(
      APP,
      location,
      context,
      'WezTerm could not select the pane: it is gone, or wezterm is not on the PATH.',
    );
  },
  *isInFront(location, context) {
    if (!(yield* isAppOrWindowInFront(APP, location, context))) return false;
    const clients =
      parseJson((yield* runCli(location, 'list-clients', '--format', 'json')).stdout, clientsSchema) ?? [];
    return clients.some((client) => String(client.focused_pane_id) === location.env.WEZTERM_PANE);
  },
  open: (launch, _env, context) =>
    startTerminal(
      APP,
      'wezterm',
      ['start', '--cwd', launch.dir, '--', ...inLoginShell(launch, context)],
      context,
    ),
};
