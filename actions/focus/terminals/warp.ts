import { openUrl, raiseAppOnly } from '../apps.ts';
import { FOCUSED, type TerminalApp } from '../terminal.ts';

const APP = 'dev.warp.Warp-Stable';

export const warp: TerminalApp = {
  name: 'Warp',
  bundleId: APP,
  process: /\/Warp\w*\.app\/|^warp(-terminal)?$/,
  matchesEnv: (env) => env.TERM_PROGRAM === 'WarpTerminal',
  *focus(location, context) {
    const url = /^warp\w*:\/\/session\/[\w-]+$/.exec(location.env.WARP_FOCUS_URL ?? '')?.[0];
    if (url && (yield* openUrl(url, location, context))) return FOCUSED;
    return yield* raiseAppOnly(
      APP,
      location,
      context,
      'This Warp gives no link to its tabs (WARP_FOCUS_URL). Update Warp.',
    );
  },
};
