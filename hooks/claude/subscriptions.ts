// Which hook events to subscribe to, for each version of Claude Code.
import { gte } from 'semver';
import type { Subscription } from '../agent.ts';
import { hasRegistryStatus, REGISTRY_STATUS_SINCE } from './registry.ts';

/**
 * An event that the CLI does not know blocks its start with a dialog or, in old releases, voids the whole
 * settings file. So `since` errs on the late side: it is the oldest release known to have the event.
 * `perToolCall` events are needed only by releases whose registry has no status.
 */
const EVENTS: (Subscription & { since: string; perToolCall?: true })[] = [
  { event: 'SessionStart', since: '1.0.62' },
  { event: 'UserPromptSubmit', since: '1.0.54' },
  { event: 'PermissionRequest', since: '2.0.45' },
  { event: 'Notification', matcher: 'permission_prompt|elicitation_dialog', since: '2.0.37' },
  { event: 'Elicitation', since: '2.1.76' },
  { event: 'ElicitationResult', since: '2.1.76' },
  // PreCompact is older than this, but is of no use without PostCompact.
  { event: 'PreCompact', matcher: 'manual', since: '2.1.76' },
  { event: 'PostCompact', matcher: 'manual', since: '2.1.76' },
  { event: 'Stop', since: '1.0.38' },
  { event: 'StopFailure', since: '2.1.78' },
  { event: 'Interrupt', since: '2.1.358' },
  { event: 'SessionEnd', since: '1.0.85' },
  { event: 'PostToolUse', since: '1.0.38', perToolCall: true },
  { event: 'PostToolUseFailure', since: '2.1.80', perToolCall: true },
];

/** The hook waits for as long as its dialog is open, up to a day. */
const WAITING_ENTRY = { timeout: 86_400 };

/** If no CLI was `found`, returns the events that every release with a registry status knows. */
export function subscriptionsFor(found: string | null, answers = false): Subscription[] {
  const version = found ?? REGISTRY_STATUS_SINCE;
  // No older release is known to show its dialog while a hook waits.
  const mayWait = answers && hasRegistryStatus(version);
  return EVENTS.filter(
    ({ since, perToolCall }) => gte(version, since) && !(perToolCall && hasRegistryStatus(version)),
  ).map(({ event, matcher }) => ({
    event,
    ...(matcher && { matcher }),
    ...(mayWait && event === 'PermissionRequest' && { waitsWith: WAITING_ENTRY }),
  }));
}
