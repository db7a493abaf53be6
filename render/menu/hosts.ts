// The menu hosts: which one is running the plugin, and which renderer writes its syntax.
import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import type { Env } from '../../core/system/paths.ts';
import { renderArgos } from './argos.ts';
import type { MenuExtras } from './commands.ts';
import { type MenuFeatures, NO_FEATURES, swiftBarFeatures } from './features.ts';
import type { MenuTarget } from './item.ts';
import { menuOf } from './menu.ts';
import { renderSwiftBar } from './swiftbar.ts';
import { renderTmux } from './tmux.ts';
import { renderWaybar } from './waybar.ts';
import { renderXbar } from './xbar.ts';

export const MENU_HOSTS = ['swiftbar', 'xbar', 'argos', 'waybar', 'tmux'] as const;
export type MenuHost = (typeof MENU_HOSTS)[number];

const RENDERERS = { swiftbar: renderSwiftBar, xbar: renderXbar, argos: renderArgos };

/** The variables in which a menu host names itself and its version. */
export const MENU_HOST_VARIABLES = [
  'SWIFTBAR',
  'SWIFTBAR_VERSION',
  'OS_VERSION_MAJOR',
  'XBARDarkMode',
  'BitBarDarkMode',
  'ARGOS_VERSION',
];

/** The menu host that started this process, if any. Waybar and tmux's status bar cannot be detected. */
export function detectMenuHost(env: Env): MenuHost | undefined {
  if (env.SWIFTBAR) return 'swiftbar';
  if (env.XBARDarkMode ?? env.BitBarDarkMode) return 'xbar';
  return env.ARGOS_VERSION ? 'argos' : undefined;
}

/** xbar and Argos have none of the features, and Waybar and tmux have no menu. */
export function featuresOf(host: MenuHost, env: Env): MenuFeatures {
  return host === 'swiftbar' ? swiftBarFeatures(env) : NO_FEATURES;
}

interface HostTarget extends MenuTarget {
  /** The width that the user has given to tmux's line. */
  columns?: number;
}

export function renderMenu(
  host: MenuHost,
  board: Board,
  config: Config,
  extras: MenuExtras,
  target: HostTarget,
): string {
  // A menu whose text does not change costs its host no redraw, and an open one holds still.
  const coarse = { ...board, hidesSeconds: true };
  if (host === 'waybar') return renderWaybar(coarse, config);
  if (host === 'tmux') return renderTmux(coarse, config, target.columns);
  return RENDERERS[host](menuOf(coarse, config, extras, target.features), target);
}
