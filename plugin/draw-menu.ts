import { offersOn } from '../actions/offers.ts';
import { projectKey } from '../core/store/recent-projects.ts';
import { touchMenuHeartbeat } from '../core/system/menu-refresh.ts';
import type { System } from '../core/system/system.ts';
import { detectMenuHost, menuBarImage, type MenuHost, renderMenu } from '../render/menu/hosts.ts';
import { refresh } from './refresh.ts';
import { readKnownUpdate, VERSION } from './release-check.ts';

/**
 * Refreshes the board, and returns the menu in the syntax of the named menu host, or else the running one.
 */
export async function drawMenu(named: MenuHost | undefined, system: System): Promise<string> {
  const running = named === 'waybar' ? named : detectMenuHost(system.env);
  const menuHost = named ?? running;
  // The heartbeat comes first, so that `serve` and the live board leave the alerts to this menu.
  if (running) touchMenuHeartbeat(system.paths, running, system.now());
  const { board, config, manifest, projects } = await refresh('menu', system, { menuHost });

  const extras = {
    agents: [...new Set(manifest.hookFiles.map(({ agent }) => agent))],
    projects: projects.map(({ dir }) => ({
      key: projectKey(dir),
      name: dir.slice(dir.lastIndexOf('/') + 1),
    })),
    version: VERSION,
    update: board.installed ? readKnownUpdate(config, system.paths) : null,
    offers: offersOn('menu', board, config),
  };
  const image = await menuBarImage(board, config);
  return renderMenu(menuHost ?? 'swiftbar', board, config, extras, system.paths.launcher, image);
}
