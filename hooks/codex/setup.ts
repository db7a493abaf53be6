import { readText } from '../../core/system/files.ts';
import type { AgentSetup, DoctorFinding } from '../agent.ts';
import { codexHome } from './translate.ts';

// Codex trusts a hook by its position and a hash of its entry, so this list must not change between releases.
const SUBSCRIPTIONS = [
  { event: 'SessionStart' },
  { event: 'UserPromptSubmit' },
  { event: 'PermissionRequest' },
  { event: 'PreToolUse', matcher: 'request_user_input|request_user_input_async' },
  // PostToolUse is the only sign that an approval was given.
  { event: 'PostToolUse' },
  { event: 'SubagentStart' },
  { event: 'SubagentStop' },
  { event: 'Stop' },
  { event: 'Interrupt' },
  { event: 'SessionEnd' },
];

const NEEDS_REVIEW: DoctorFinding = {
  level: 'note',
  what: 'Codex skips new hooks until you have reviewed them once',
  remedy: 'Start codex, and trust them when it says "Hooks need review"',
};

export const codexSetup: AgentSetup = {
  label: 'Codex',
  command: 'codex',
  configDir: codexHome,
  integration: {
    kind: 'hooks',
    file: (dir) => `${dir}/hooks.json`,
    // Codex warns at every launch about a longer timeout on SessionEnd or Interrupt.
    format: { section: 'hooks', entryFields: { timeout: 3 } },
    registration: () => ({ subscriptions: SUBSCRIPTIONS }),
  },
  sessionVariables: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID'],
  kit: { name: 'codex', configVariable: 'CODEX_HOME' },
  probePayload: (id) => ({ hook_event_name: 'SessionEnd', session_id: id }),
  examine: (_system, dirs) => (dirs.every(hasTrustedHooks) ? [] : [NEEDS_REVIEW]),
};

/** The hash is internal to Codex, so this only checks that it trusts at least as many hooks as we install. */
function hasTrustedHooks(dir: string): boolean {
  return (readText(`${dir}/config.toml`)?.match(/hooks\.json:/g)?.length ?? 0) >= SUBSCRIPTIONS.length;
}
