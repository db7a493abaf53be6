import type { Outcome } from '../../../core/system/run.ts';
import {
  activate,
  inLoginShell,
  isAppOrWindowInFront,
  isOnMac,
  raiseAppOnly,
  startTerminal,
} from '../apps.ts';
import type { Place } from '../locate.ts';
import { type Plan, run } from '../steps.ts';
import { EXACT, type Terminal } from '../terminal.ts';
import { raiseOnWayland } from '../windows.ts';

const APP = 'net.kovidgoyal.kitty';

function* remote({ env }: Place, command: string, also = ''): Plan<Outcome | undefined> {
  if (!env.KITTY_LISTEN_ON || !/^\d+$/.test(env.KITTY_WINDOW_ID ?? '')) return undefined;
  const args = ['@', '--to', env.KITTY_LISTEN_ON, command, '--match', `id:${env.KITTY_WINDOW_ID}${also}`];
  const outcome = yield* run('kitten', ...args);
  // Older releases have only the one program.
  return outcome.stderr.includes('ENOENT') ? yield* run('kitty', ...args) : outcome;
}

export const kitty: Terminal = {
  name: 'kitty',
  bundleId: APP,
  process: /(^|\/)kitty$/,
  // It sets no TERM_PROGRAM, and so passes on that of a terminal which started it.
  claims: (env) =>
    env.KITTY_WINDOW_ID !== undefined &&
    (env.TERM === 'xterm-kitty' || /^(kitty)?$/.test(env.TERM_PROGRAM ?? '')),
  *focus(place, scene) {
    const outcome = yield* remote(place, 'focus-window');
    if (outcome?.ok) {
      if (!isOnMac(place, scene)) return yield* raiseOnWayland(place, scene.session.title);
      yield* activate(APP);
      return EXACT;
    }
    const warning = outcome?.stderr.includes('No matching')
      ? "The session's window is no longer open in kitty."
      : 'kitty cannot select the tab. Set allow_remote_control and listen_on in kitty.conf, and restart it.';
    return yield* raiseAppOnly(APP, place, scene, warning);
  },
  *isInFront(place, scene) {
    return (
      (yield* isAppOrWindowInFront(APP, place, scene)) &&
      /"id"/.test((yield* remote(place, 'ls', ' and state:focused'))?.stdout ?? '')
    );
  },
  open: (launch, _env, scene) =>
    startTerminal(APP, 'kitty', ['--directory', launch.dir, ...inLoginShell(launch, scene)], scene),
};
