// What only the user's terminals can tell about a board: where the user has been, and what tmux calls its windows.
import type { LoadedBoard } from '../board/read.ts';
import type { System } from '../core/system/system.ts';
import { updateTmuxWindows } from './tmux-windows.ts';
import { checkArrivals } from './visits/arrivals.ts';

/** Stores what it finds, and returns whether the board should be read again. */
export async function checkTerminals(loaded: LoadedBoard, system: System): Promise<boolean> {
  const results = await Promise.all([checkArrivals(loaded, system), updateTmuxWindows(loaded, system)]);
  return results.includes(true);
}
