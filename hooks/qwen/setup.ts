import type { System } from '../../core/system/system.ts';
import type { AgentSetup, DoctorFinding, Examiner } from '../agent.ts';
import {
  findDisabledHooks,
  isSwitchedOn,
  systemSettingsFiles,
  withoutRepeats,
} from '../shared/settings-files.ts';
import { qwenHome } from './translate.ts';

const SUBSCRIPTIONS = [
  { event: 'SessionStart' },
  { event: 'UserPromptSubmit' },
  { event: 'PermissionRequest' },
  // PreToolUse is the only sign that an approval was given: the transcript has none until the tool ends.
  { event: 'PreToolUse' },
  { event: 'Notification', matcher: 'idle_prompt' },
  { event: 'PreCompact', matcher: 'manual' },
  { event: 'SubagentStop' },
  { event: 'Stop' },
  { event: 'StopFailure' },
  { event: 'SessionEnd' },
];

const MODES_WITHOUT_HOOKS = ['QWEN_CODE_SAFE_MODE', 'QWEN_CODE_SIMPLE'];

export const qwenSetup: AgentSetup = {
  label: 'Qwen Code',
  command: 'qwen',
  configDir: qwenHome,
  integration: {
    kind: 'hooks',
    file: (dir) => `${dir}/settings.json`,
    // Qwen Code takes a timeout of 1000 or more in milliseconds, as its earlier releases take any.
    format: {
      section: 'hooks',
      entryFields: { name: 'claudebar', timeout: 5000 },
      allowsComments: true,
      expandsVariables: true,
    },
    registration: () => ({ subscriptions: SUBSCRIPTIONS }),
  },
  sessionVariables: ['QWEN_CODE_SESSION_ID'],
  probePayload: (id) => ({ hook_event_name: 'SessionEnd', session_id: id }),
};

export const examineQwen: Examiner = (system, dirs, scope) =>
  withoutRepeats([
    ...checkEnvironment(system),
    ...dirs.flatMap((dir) => checkSettings(system, dir, scope?.folders ?? [])),
  ]);

function checkEnvironment({ env }: System): DoctorFinding[] {
  return MODES_WITHOUT_HOOKS.filter((name) => isSwitchedOn(env[name])).map((name) => ({
    level: 'broken',
    what: `Your environment sets ${name}, so Qwen Code runs no hooks`,
    remedy: `Remove ${name} from it`,
  }));
}

function checkSettings(system: System, dir: string, folders: string[]): DoctorFinding[] {
  const systemDir = system.platform === 'darwin' ? '/Library/Application Support/QwenCode' : '/etc/qwen-code';
  const { defaults, overrides } = systemSettingsFiles(systemDir, 'QWEN_CODE', system);
  return [[], ...folders.map((folder) => [`${folder}/.qwen/settings.json`])].flatMap((project) =>
    findDisabledHooks([defaults, `${dir}/settings.json`, ...project, overrides], qwenSetup.label, system),
  );
}
