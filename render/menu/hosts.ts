import type { Env } from '../../core/system/paths.ts';
import type { Board } from '../../core/model/session.ts';
import type { Config } from '../../core/config/settings.ts';
import { renderArgos } from './argos.ts';
import { menuOf } from './menu.ts';
import type { Surroundings } from './commands.ts';
import { renderSwiftBar } from './swiftbar.ts';
import { renderWaybar } from './waybar.ts';
import { renderXbar } from './xbar.ts';

export const HOST_NAMES = ['swiftbar', 'xbar', 'argos', 'waybar'] as const;
export type Host = (typeof HOST_NAMES)[number];

const MENUS = { swiftbar: renderSwiftBar, xbar: renderXbar, argos: renderArgos };

/** The host that started this process, if one did. Waybar leaves no trace. */
export function detectHost(env: Env): Host | undefined {
  if (env.SWIFTBAR) return 'swiftbar';
  if (env.XBARDarkMode ?? env.BitBarDarkMode) return 'xbar';
  return env.ARGOS_VERSION ? 'argos' : undefined;
}

/** Imported on use, so that other styles do not pay for the fonts and the PNG encoder. */
export async function barImage(board: Board, config: Config): Promise<string | undefined> {
  if (config.BAR_STYLE !== 'pixel') return undefined;
  return (await import('../pixel/menu-picture.ts')).menuPicture(board, config);
}

export function renderMenu(
  host: Host,
  board: Board,
  config: Config,
  surroundings: Surroundings,
  launcher: string,
  image?: string,
): string {
  return host === 'waybar'
    ? renderWaybar(board, config)
    : MENUS[host](menuOf(board, config, surroundings, image), launcher);
}
