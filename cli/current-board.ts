import { type LoadedBoard, readBoard } from '../board/load.ts';
import { importBridge } from '../bridge/sandbox/import.ts';
import { logFailure } from '../core/store/failure-log.ts';
import { statOf } from '../core/system/files.ts';
import type { System } from '../core/system/system.ts';

/** Takes in whatever sandboxes have sent since the last import. */
export async function importWaiting(system: System): Promise<void> {
  try {
    // Without an install, the records may be another tool's.
    if (statOf(system.paths.manifest)) await importBridge(system, { quick: true });
  } catch (error) {
    logFailure(system.paths, 'bridge import', error, system.now());
  }
}

export async function currentBoard(system: System): Promise<LoadedBoard> {
  await importWaiting(system);
  return readBoard(system);
}
