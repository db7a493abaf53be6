import type { Config } from '../../core/config/settings.ts';
import type { Board } from '../../core/model/board.ts';
import type { Env } from '../../core/system/paths.ts';
import { renderArgos } from './argos.ts';
import type { MenuExtras } from './commands.ts';
import { menuOf } from './menu.ts';
import { renderSwiftBar } from './swiftbar.ts';
import { renderWaybar } from './waybar.ts';
import { renderXbar } from './xbar.ts';

export const MENU_HOSTS = ['swiftbar', 'xbar', 'argos', 'waybar'] as const;
export type MenuHost = (typeof MENU_HOSTS)[number];

const MENUS = { swiftbar: renderSwiftBar, xbar: renderXbar, argos: renderArgos };

/** The host that started this process, if one did. Waybar leaves no trace. */
export function detectMenuHost(env: Env): MenuHost | undefined {
  if (env.SWIFTBAR) return 'swiftbar';
  if (env.XBARDarkMode ?? env.BitBarDarkMode) return 'xbar';
  return env.ARGOS_VERSION ? 'argos' : undefined;
}

/** Imported on use, so that other styles do not pay for the fonts and the PNG encoder. */
export async function menuBarImage(board: Board, config: Config): Promise<string | undefined> {
  if (config.BAR_STYLE !== 'pixel') return undefined;
  return (await import('../pixel/menu-picture.ts')).menuPicture(board, config);
}

export function renderMenu(
  host: MenuHost,
  board: Board,
  config: Config,
  extras: MenuExtras,
  launcher: string,
  image?: string,
): string {
  return host === 'waybar'
    ? renderWaybar(board, config)
    : MENUS[host](menuOf(board, config, extras, image), launcher);
}
