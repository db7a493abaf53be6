import { existsSync, readdirSync } from 'node:fs';
import { alert } from '../alerts/alert.ts';
import { readBoard } from '../board/load.ts';
import { sessionKey } from '../core/model/session.ts';
import { noteDrawing } from '../core/system/menu-refresh.ts';
import type { System } from '../core/system/system.ts';
import { detectMenuHost, menuBarImage, type MenuHost, renderMenu } from '../render/menu/hosts.ts';
import { refreshUsage } from './glm-poll.ts';
import { knownUpdate, VERSION } from './release-check.ts';

export function projectKey(dir: string): string {
  return sessionKey('project', dir);
}

/** One refresh: returns the menu, and sends the alerts that are due. */
export async function drawMenu(named: MenuHost | undefined, system: System): Promise<string> {
  const running = named === 'waybar' ? named : detectMenuHost(system.env);
  const host = named ?? running;
  await drainBridge(system);
  const loaded = await readBoard(system);
  const { board, config, manifest, projects } = loaded;
  if (running) noteDrawing(system.paths, running, board.now);
  await alert(loaded, host, system);
  await refreshUsage(config, system);

  const extras = {
    agents: [...new Set(manifest.hookFiles.map(({ agent }) => agent))],
    projects: projects.map(({ dir }) => ({
      key: projectKey(dir),
      name: dir.slice(dir.lastIndexOf('/') + 1),
    })),
    version: VERSION,
    update: board.installed ? await knownUpdate(config, system) : null,
  };
  const image = await menuBarImage(board, config);
  return renderMenu(host ?? 'swiftbar', board, config, extras, system.paths.launcher, image);
}

/** Watching a directory can miss a change, so the menu drains it too. In another process, which can be given up on. */
async function drainBridge({ paths, run }: System): Promise<void> {
  if (!hasEntries(paths.bridge) || !existsSync(paths.manifest)) return;
  await run({ argv: [paths.launcher, 'bridge', 'import', '--quick'], timeoutMs: 6000 });
}

function hasEntries(dir: string): boolean {
  try {
    return existsSync(dir) && readdirSync(dir).length > 0;
  } catch {
    // The importer restores access to it.
    return true;
  }
}
