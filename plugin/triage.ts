import { setMark } from '../core/marks.ts';
import type { Session } from '../core/session.ts';
import type { System } from '../core/system.ts';

/** Hides the row until its state next changes. */
export function dismiss({ key, state, since }: Session, system: System): void {
  setMark(system.paths, key, 'dismissed', { state, at: Math.max(system.now(), since) });
}
