import type { AgentSetup } from '../agent.ts';

// PreToolUse is left out: the `{}` that every hook must print would deny the tool call.
const EVENTS = ['SessionStart', 'PreInvocation', 'Stop'];

export const antigravitySetup: AgentSetup = {
  label: 'Antigravity',
  command: 'agy',
  configDir: ({ paths }) => `${paths.userHome}/.gemini/config`,
  presencePath: ({ paths }) => `${paths.userHome}/.gemini/antigravity-cli`,
  integration: {
    kind: 'hooks',
    file: (dir) => `${dir}/hooks.json`,
    format: { section: 'claudebar', entryFields: { timeout: 5 }, isFlat: true },
    reply: '{}',
    registration: () => ({ subscriptions: EVENTS.map((event) => ({ event })) }),
  },
  probePayload: (id) => ({ hookEventName: 'SessionStart', conversationId: id }),
  examine: () => [
    { level: 'note', what: 'Antigravity support is experimental, and shows neither approvals nor Esc' },
  ],
};
