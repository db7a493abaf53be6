// Which session the live board's keys act on. The selection never passes to another session by itself.
import type { LoadedBoard } from '../../board/read.ts';
import { rowIdOf } from '../../render/row-id.ts';
import { allRows } from '../../render/rows.ts';
import { filteredGroups } from '../../render/terminal/filter.ts';

export interface Selection {
  /** The selected session's key, so that the selection stays with its session when rows move, or else ''. */
  selected: string;
  /** The selected row's index, which is where the next move starts if its session leaves the board. */
  position: number;
  /** The selected session has gone, and no other has been selected since. */
  isLost?: boolean;
}

/** The keys of the sessions that match the filter, from top to bottom. */
export function rowOrder({ board, config }: LoadedBoard, filter?: string): string[] {
  return allRows(filteredGroups(board, config, filter)).map(({ session }) => rowIdOf(session));
}

/** Follows the selected session to its row in a new `order`, or selects nothing if it has none. */
export function followed<State extends Selection>(state: State, order: string[]): State {
  const position = order.indexOf(state.selected);
  if (position >= 0) return { ...state, position, isLost: false };
  return state.selected === '' ? state : { ...state, selected: '', isLost: true };
}

/** With nothing selected, a step goes to the row below or above the gap that the last selection left. */
export function moved<State extends Selection>(state: State, order: string[], step: number): State {
  const from = order.indexOf(state.selected);
  const to = from >= 0 ? from + step : state.position + (step > 0 ? step - 1 : step);
  const position = Math.max(0, Math.min(to, order.length - 1));
  const selected = order[position];
  return selected === undefined ? state : { ...state, selected, position, isLost: false };
}
