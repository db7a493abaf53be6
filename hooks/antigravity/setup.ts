import type { Setup } from '../agent.ts';

// Never PreToolUse: there, the `{}` that every hook must print denies the tool.
const EVENTS = ['SessionStart', 'PreInvocation', 'Stop'];

export const antigravitySetup: Setup = {
  label: 'Antigravity',
  command: 'agy',
  configDir: ({ paths }) => `${paths.userHome}/.gemini/config`,
  sign: ({ paths }) => `${paths.userHome}/.gemini/antigravity-cli`,
  wiring: {
    kind: 'hooks',
    file: (dir) => `${dir}/hooks.json`,
    format: { section: 'claudebar', entryFields: { timeout: 5 }, isFlat: true },
    registration: () => ({ subscriptions: EVENTS.map((event) => ({ event })) }),
  },
  probe: (id) => ({ hookEventName: 'SessionStart', conversationId: id }),
  examine: () => [
    { level: 'note', what: 'Antigravity support is experimental, and shows neither approvals nor Esc' },
  ],
};
