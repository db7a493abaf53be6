import { noteDrawing } from '../core/nudge.ts';
import { sessionKey } from '../core/session.ts';
import type { System } from '../core/system.ts';
import { loadBoard } from '../hooks/load-board.ts';
import { detectHost, type Host, renderMenu } from '../render/hosts.ts';
import { alert } from './alerts/alert.ts';
import { knownUpdate, VERSION } from './release.ts';

export function projectKey(dir: string): string {
  return sessionKey('project', dir);
}

/** One refresh: returns the menu, and sends the alerts that are due. */
export async function drawMenu(named: Host | undefined, system: System): Promise<string> {
  const running = detectHost(system.env);
  const host = named ?? running;
  const loaded = await loadBoard(system);
  const { board, config, manifest, projects } = loaded;
  if (running) noteDrawing(system.paths, running, board.now);
  await alert(loaded, host, system);

  const surroundings = {
    agents: [...new Set(manifest.hookFiles.map(({ agent }) => agent))],
    projects: projects.map(({ dir }) => ({
      key: projectKey(dir),
      name: dir.slice(dir.lastIndexOf('/') + 1),
    })),
    version: VERSION,
    update: board.installed ? await knownUpdate(config, system) : null,
  };
  return renderMenu(host ?? 'swiftbar', board, config, surroundings, system.paths.launcher);
}
