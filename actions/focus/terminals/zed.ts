import { isOnMac, start } from '../apps.ts';
import { run } from '../steps.ts';
import { EXACT, type Terminal } from '../terminal.ts';

export const zed: Terminal = {
  name: 'Zed',
  process: /\/Zed[^/]*\.app\/|^zed(-editor)?$/,
  hasForks: true,
  claims: (env) => env.TERM_PROGRAM === 'zed',
  *focus(place, scene) {
    const { root } = scene.session;
    const bundleId = /^dev\.zed\.[\w-]+$/.exec(place.env.__CFBundleIdentifier ?? '')?.[0] ?? 'dev.zed.Zed';
    const opened = isOnMac(place, scene)
      ? (yield* run('open', '-b', bundleId, root)).ok
      : (yield* start(['zed', root])) || (yield* start(['zeditor', root]));
    return opened
      ? EXACT
      : { shown: false, warning: "The project's window could not be opened. Check that `zed` is installed." };
  },
};
