// The menus and status lines that the daemon draws for. Each is drawn as if it had read the board itself,
// with its own environment.
import { isDeepStrictEqual } from 'node:util';
import type { LoadedBoard } from '../board/read.ts';
import type { BoardWatcher } from '../board/watcher.ts';
import { memoryCache } from '../core/system/cache.ts';
import type { Env } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import { recordStatusInput } from '../hooks/claude/statusline-input.ts';
import { ownSessionKey } from '../hooks/claude/statusline-session.ts';
import type { MenuHost } from '../render/menu/hosts.ts';
import { menuFrom, runningMenuHost } from './draw-menu.ts';
import { statusLineFrom } from './draw-statusline.ts';
import { hasMenuDuties } from './refresh.ts';
import type { DrawingRequest } from './request.ts';

/** tmux asks every 15 seconds by default, and many people set it to a minute. */
const FORGET_TMUX_AFTER_MS = 90_000;

export interface Caller {
  env: Env;
  menuHost?: MenuHost;
  /** How long to keep drawing for a caller that asks less often than a menu does. */
  forgetAfterMs?: number;
  /** Draws the board that the watcher read last. Returns undefined if the caller should draw for itself. */
  draw: () => Promise<string | undefined>;
}

/** A status line's figures are stored here, so call this before the read that is to show them. */
export function acceptRequest(
  request: DrawingRequest,
  earlier: Caller | undefined,
  daemon: System,
  watcher: BoardWatcher,
): Caller {
  // The watcher keeps the settings that it has resolved for as long as it is given the same object.
  const env = earlier && isDeepStrictEqual(earlier.env, request.env) ? earlier.env : request.env;
  const system = { ...daemon, env };
  const read = (): Promise<LoadedBoard> => watcher.readAs(env);
  // tmux has none of a menu's duties, so its drawing is never declined.
  if (request.command === 'menu' && request.namedHost === 'tmux')
    return {
      env,
      forgetAfterMs: FORGET_TMUX_AFTER_MS,
      draw: async () => menuFrom(await read(), 'tmux', system),
    };
  if (request.command === 'menu') {
    return {
      env,
      menuHost: runningMenuHost(request.namedHost, env),
      async draw() {
        const loaded = await read();
        // The menu is drawn even if it is then declined, so that the separate lights do not wait for it.
        const menu = await menuFrom(loaded, request.namedHost, system);
        // The menu sends its own alerts and polls. It has the secrets in its environment, and macOS asks
        // about Automation in the menu host's name, not in the name of whatever started the daemon.
        return hasMenuDuties(loaded, system) ? undefined : menu;
      },
    };
  }

  const input = recordStatusInput(request.input, system);
  watcher.invalidate(`${system.paths.figures}/${ownSessionKey(input)}.json`);
  watcher.invalidate(system.paths.meters);
  const cache = memoryCache(watcher.sources);
  return {
    env,
    async draw() {
      if (request.isTee) return '';
      const loaded = await read();
      // A session that is not on the board may be working, and then its line has a timer.
      if (!loaded.evidence.has(ownSessionKey(input))) watcher.keepShortPeriod();
      return statusLineFrom(loaded, input, system, () => cache);
    },
  };
}
