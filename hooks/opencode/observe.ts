import type { Evidence } from '../../core/model/evidence.ts';
import type { ObserverContext } from '../agent.ts';
import { observeHooksAlone } from '../shared/live-sessions.ts';
import { PLACEHOLDER } from './session-tracker.ts';

/** A terminal's first session reports a moment before its placeholder ends. */
export function observeOpenCode(context: ObserverContext): Evidence[] {
  const found = observeHooksAlone(context);
  const inUse = new Set(found.filter(({ id }) => !id.startsWith(PLACEHOLDER)).map(({ info }) => info.pid));
  return found.filter(({ id, info }) => !id.startsWith(PLACEHOLDER) || !inUse.has(info.pid));
}
