import type { System } from '../core/system.ts';
import { loadBoard } from '../hooks/load-board.ts';
import { type Host, renderMenu } from '../render/hosts.ts';

export async function drawMenu(host: Host, system: System): Promise<string> {
  const { board, config } = await loadBoard(system);
  return renderMenu(host, board, config, system.paths.launcher);
}
