// A row's identity on a surface that has a selection. A session's row gets a new one when the session ends, so
// that a key or a click that was meant for the live session cannot resume it.
import type { Session } from '../core/model/session.ts';

const ENDED_PREFIX = 'ended_';

export function rowIdOf({ key, ended }: Session): string {
  return ended ? ENDED_PREFIX + key : key;
}

export function isEndedRow(rowId: string): boolean {
  return rowId.startsWith(ENDED_PREFIX);
}

export function sessionKeyIn(rowId: string): string {
  return isEndedRow(rowId) ? rowId.slice(ENDED_PREFIX.length) : rowId;
}
