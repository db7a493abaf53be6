import * as z from 'zod/mini';
import type { System } from '../../core/system/system.ts';
import type { AgentSetup, DoctorFinding, Examiner } from '../agent.ts';
import { parseJsonWithComments, readLayer } from '../shared/settings-files.ts';

// No hook that runs before a tool is here: those decide permissions, and a fault in one would block the tool.
const EVENTS = ['sessionStart', 'beforeSubmitPrompt', 'stop', 'sessionEnd'];

const hookFileIn = (dir: string): string => `${dir}/hooks.json`;

export const cursorSetup: AgentSetup = {
  label: 'Cursor',
  command: 'cursor-agent',
  configDir: ({ paths }) => `${paths.userHome}/.cursor`,
  integration: {
    kind: 'hooks',
    file: hookFileIn,
    format: { section: 'hooks', version: 1, entryFields: { timeout: 5 }, isFlat: true, allowsComments: true },
    registration: () => ({ subscriptions: EVENTS.map((event) => ({ event })) }),
  },
  kit: { name: 'cursor' },
  probePayload: (id) => ({ hook_event_name: 'sessionEnd', conversation_id: id }),
};

export const examineCursor: Examiner = (system, dirs) => [
  ...dirs.flatMap((dir) => checkVersion(system, dir)),
  { level: 'note', what: 'Cursor support is experimental, and shows neither approvals nor questions' },
];

function checkVersion(system: System, dir: string): DoctorFinding[] {
  const schema = z.object({ version: z.optional(z.unknown()) });
  const { name, values } = readLayer(hookFileIn(dir), parseJsonWithComments, schema, system);
  if (!values || values.version !== undefined) return [];
  return [
    {
      level: 'note',
      what: `${name} has no "version", so Cursor may ignore it`,
      remedy: 'Add "version": 1 to it',
    },
  ];
}
