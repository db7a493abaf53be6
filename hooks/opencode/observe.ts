import type { Evidence } from '../../core/model/evidence.ts';
import type { ObserverContext } from '../agent.ts';
import { observeHooksAlone } from '../shared/live-sessions.ts';
import { PLACEHOLDER } from './session-tracker.ts';

/** Hides a terminal's placeholder row once it has a real session: the placeholder ends a moment later. */
export function observeOpenCode(context: ObserverContext): Evidence[] {
  const found = observeHooksAlone(context);
  const pidsWithSession = new Set(
    found.filter(({ id }) => !id.startsWith(PLACEHOLDER)).map(({ info }) => info.pid),
  );
  return found.filter(({ id, info }) => !id.startsWith(PLACEHOLDER) || !pidsWithSession.has(info.pid));
}
