import { readText } from '../../core/system/files.ts';
import type { AgentSetup, DoctorFinding } from '../agent.ts';
import { codexHome } from './translate.ts';

// Codex trusts a hook by a hash of its entry and by its position, so these must not change between releases.
const SUBSCRIPTIONS = [
  ...['SessionStart', 'UserPromptSubmit', 'PermissionRequest'].map((event) => ({ event })),
  { event: 'PreToolUse', matcher: 'request_user_input|request_user_input_async' },
  // The only sign that an approval was given.
  ...['PostToolUse', 'SubagentStart', 'SubagentStop', 'Stop', 'Interrupt', 'SessionEnd'].map((event) => ({
    event,
  })),
];

const REVIEW: DoctorFinding = {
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
  probe: (id) => ({ hook_event_name: 'SessionEnd', session_id: id }),
  examine: (_system, dirs) => (dirs.every(hasTrustedHooks) ? [] : [REVIEW]),
};

/** The hash is Codex's own, so this sees only that as many hooks as ours have been trusted. */
function hasTrustedHooks(dir: string): boolean {
  return (readText(`${dir}/config.toml`)?.match(/hooks\.json:/g)?.length ?? 0) >= SUBSCRIPTIONS.length;
}
