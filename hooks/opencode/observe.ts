import type { Evidence } from '../../core/model/session.ts';
import type { Survey } from '../agent.ts';
import { observeHooksAlone } from '../shared/live-sessions.ts';
import { PLACEHOLDER } from './session-tracker.ts';

/** A terminal's first session reports a moment before its placeholder ends. */
export function observeOpenCode(survey: Survey): Evidence[] {
  const found = observeHooksAlone(survey);
  const inUse = new Set(found.filter(({ id }) => !id.startsWith(PLACEHOLDER)).map(({ facts }) => facts.pid));
  return found.filter(({ id, facts }) => !id.startsWith(PLACEHOLDER) || !inUse.has(facts.pid));
}
