import * as z from 'zod/mini';
import type { System } from '../../core/system/system.ts';
import type { AgentSetup, DoctorFinding, Examiner } from '../agent.ts';
import { readLayer } from '../shared/settings-files.ts';
import { parseToml } from '../shared/toml.ts';
import { kimiHome } from './translate.ts';

// The log has the questions, which would otherwise take a hook before and after a tool.
const EVENTS = [
  'SessionStart',
  'TurnStarted',
  'PermissionRequest',
  'PermissionResult',
  'Stop',
  'StopFailure',
  'Interrupt',
  'SessionEnd',
];

const HOOK_KEYS = ['event', 'matcher', 'command', 'timeout'];

const configIn = (dir: string): string => `${dir}/config.toml`;

export const kimiSetup: AgentSetup = {
  label: 'Kimi Code',
  command: 'kimi',
  configDir: kimiHome,
  integration: {
    kind: 'hooks',
    file: configIn,
    format: { section: 'hooks', isToml: true, entryFields: { timeout: 5 } },
    registration: () => ({ subscriptions: EVENTS.map((event) => ({ event })) }),
  },
  probePayload: (id) => ({ hook_event_name: 'SessionEnd', session_id: id }),
};

export const examineKimi: Examiner = (system, dirs) => dirs.flatMap((dir) => checkHookKeys(system, dir));

/** Kimi Code checks its hooks as one list, so a fault in another's entry turns ours off too. */
function checkHookKeys(system: System, dir: string): DoctorFinding[] {
  const schema = z.object({ hooks: z.array(z.record(z.string(), z.unknown())) });
  const { name, values } = readLayer(configIn(dir), parseToml, schema, system);
  const unknown = values?.hooks.flatMap(Object.keys).find((key) => !HOOK_KEYS.includes(key));
  if (unknown === undefined) return [];
  return [
    {
      level: 'broken',
      what: `A [[hooks]] table in ${name} has the key "${unknown}", so Kimi Code runs no hooks`,
      remedy: 'Remove that line, or move it above the first table',
    },
  ];
}
