import { isOnMac, startDetached } from '../apps.ts';
import { runCommand } from '../steps.ts';
import { FOCUSED, type TerminalApp } from '../terminal.ts';

export const zed: TerminalApp = {
  name: 'Zed',
  process: /\/Zed[^/]*\.app\/|^zed(-editor)?$/,
  hasForks: true,
  matchesEnv: (env) => env.TERM_PROGRAM === 'zed',
  *focus(location, context) {
    const { root } = context.session;
    const bundleId = /^dev\.zed\.[\w-]+$/.exec(location.env.__CFBundleIdentifier ?? '')?.[0] ?? 'dev.zed.Zed';
    const opened = isOnMac(location, context)
      ? (yield* runCommand('open', '-b', bundleId, root)).ok
      : (yield* startDetached(['zed', root])) || (yield* startDetached(['zeditor', root]));
    return opened
      ? FOCUSED
      : { shown: false, warning: "The project's window could not be opened. Check that `zed` is installed." };
  },
};
