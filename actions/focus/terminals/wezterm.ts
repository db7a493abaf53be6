import * as z from 'zod/mini';
import { parseJson } from '../../../core/system/files.ts';
import type { Outcome } from '../../../core/system/run.ts';
import { inLoginShell, isAppOrWindowInFront, raiseApp, raiseAppOnly, startTerminal } from '../apps.ts';
import type { Place } from '../locate.ts';
import type { Plan } from '../steps.ts';
import type { Terminal } from '../terminal.ts';

const APP = 'com.github.wez.wezterm';
const clientsSchema = z.array(z.object({ focused_pane_id: z.nullable(z.number()) }));

function* cli({ env: { WEZTERM_UNIX_SOCKET } }: Place, ...args: string[]): Plan<Outcome> {
  return yield { argv: ['wezterm', 'cli', ...args], env: { WEZTERM_UNIX_SOCKET } };
}

export const wezterm: Terminal = {
  name: 'WezTerm',
  bundleId: APP,
  process: /(^|\/)wezterm-(gui|mux)/,
  claims: (env) => env.TERM_PROGRAM === 'WezTerm',
  *focus(place, scene) {
    const pane = /^\d+$/.exec(place.env.WEZTERM_PANE ?? '')?.[0];
    if (pane && (yield* cli(place, 'activate-pane', '--pane-id', pane)).ok)
      return { ...(yield* raiseApp(APP, place, scene)), shown: true };
    return yield* raiseAppOnly(
      APP,
      place,
      scene,
      'WezTerm could not select the pane: it is gone, or wezterm is not on the PATH.',
    );
  },
  *isInFront(place, scene) {
    if (!(yield* isAppOrWindowInFront(APP, place, scene))) return false;
    const clients =
      parseJson((yield* cli(place, 'list-clients', '--format', 'json')).stdout, clientsSchema) ?? [];
    return clients.some((client) => String(client.focused_pane_id) === place.env.WEZTERM_PANE);
  },
  open: (launch, _env, scene) =>
    startTerminal(
      APP,
      'wezterm',
      ['start', '--cwd', launch.dir, '--', ...inLoginShell(launch, scene)],
      scene,
    ),
};
