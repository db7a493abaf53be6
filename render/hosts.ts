import type { Env } from '../core/paths.ts';
import type { Board } from '../core/session.ts';
import type { Config } from '../core/settings.ts';
import { type Menu, menuOf } from './menu.ts';
import { renderSwiftBar } from './swiftbar.ts';
import { renderXbar } from './xbar.ts';

const HOSTS = { swiftbar: renderSwiftBar, xbar: renderXbar } satisfies Record<
  string,
  (menu: Menu, launcher: string) => string
>;

export type Host = keyof typeof HOSTS;
export const HOST_NAMES = Object.keys(HOSTS) as Host[];

export function detectHost(env: Env): Host {
  return !env.SWIFTBAR && (env.XBARDarkMode ?? env.BitBarDarkMode) ? 'xbar' : 'swiftbar';
}

export function renderMenu(host: Host, board: Board, config: Config, launcher: string): string {
  return HOSTS[host](menuOf(board, config), launcher);
}
