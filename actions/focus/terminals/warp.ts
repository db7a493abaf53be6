import { openUrl, raiseAppOnly } from '../apps.ts';
import { EXACT, type Terminal } from '../terminal.ts';

const APP = 'dev.warp.Warp-Stable';

export const warp: Terminal = {
  name: 'Warp',
  bundleId: APP,
  process: /\/Warp\w*\.app\/|^warp(-terminal)?$/,
  claims: (env) => env.TERM_PROGRAM === 'WarpTerminal',
  *focus(place, scene) {
    const url = /^warp\w*:\/\/session\/[\w-]+$/.exec(place.env.WARP_FOCUS_URL ?? '')?.[0];
    if (url && (yield* openUrl(url, place, scene))) return EXACT;
    return yield* raiseAppOnly(
      APP,
      place,
      scene,
      'This Warp gives no link to its tabs (WARP_FOCUS_URL). Update Warp.',
    );
  },
};
