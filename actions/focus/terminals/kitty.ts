import type { CommandResult } from '../../../core/system/run.ts';
import {
  activate,
  inLoginShell,
  isAppOrWindowInFront,
  isOnMac,
  raiseAppOnly,
  startTerminal,
} from '../apps.ts';
import type { ProcessLocation } from '../locate.ts';
import { run, type Steps } from '../steps.ts';
import { EXACT, type TerminalApp } from '../terminal.ts';
import { raiseOnWayland } from '../windows.ts';

const APP = 'net.kovidgoyal.kitty';

function* remote({ env }: ProcessLocation, command: string, also = ''): Steps<CommandResult | undefined> {
  if (!env.KITTY_LISTEN_ON || !/^\d+$/.test(env.KITTY_WINDOW_ID ?? '')) return undefined;
  const args = ['@', '--to', env.KITTY_LISTEN_ON, command, '--match', `id:${env.KITTY_WINDOW_ID}${also}`];
  const result = yield* run('kitten', ...args);
  // Older releases have only the one program.
  return result.isMissing ? yield* run('kitty', ...args) : result;
}

export const kitty: TerminalApp = {
  name: 'kitty',
  bundleId: APP,
  process: /(^|\/)kitty$/,
  // It sets no TERM_PROGRAM, and so passes on that of a terminal which started it.
  matchesEnv: (env) =>
    env.KITTY_WINDOW_ID !== undefined &&
    (env.TERM === 'xterm-kitty' || /^(kitty)?$/.test(env.TERM_PROGRAM ?? '')),
  *focus(location, context) {
    const result = yield* remote(location, 'focus-window');
    if (result?.ok) {
      if (!isOnMac(location, context)) return yield* raiseOnWayland(location, context.session.title);
      yield* activate(APP);
      return EXACT;
    }
    const warning = result?.stderr.includes('No matching')
      ? "The session's window is no longer open in kitty."
      : 'kitty cannot select the tab. Set allow_remote_control and listen_on in kitty.conf, and restart it.';
    return yield* raiseAppOnly(APP, location, context, warning);
  },
  *isInFront(location, context) {
    return (
      (yield* isAppOrWindowInFront(APP, location, context)) &&
      /"id"/.test((yield* remote(location, 'ls', ' and state:focused'))?.stdout ?? '')
    );
  },
  open: (launch, _env, context) =>
    startTerminal(APP, 'kitty', ['--directory', launch.dir, ...inLoginShell(launch, context)], context),
};
