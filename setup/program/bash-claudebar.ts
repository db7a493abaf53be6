// Migrates from the Bash claudebar, this program's predecessor. Its scripts are left in place, since
// sandboxes that were created with it still run them.
import fs from 'node:fs';
import { configTemplate, withSetting } from '../../core/config/edit.ts';
import { parseAssignments } from '../../core/config/load.ts';
import { isSettingKey, type SettingKey, SETTINGS } from '../../core/config/settings.ts';
import { readUserText, statOf } from '../../core/system/files.ts';
import { withTilde } from '../../core/system/paths.ts';
import type { System } from '../../core/system/system.ts';
import { SETTINGS_FORMAT } from '../../hooks/claude/setup.ts';
import type { CommandTest } from '../agents/hook-commands.ts';
import { eventsWith } from '../agents/json-hooks.ts';
import { type HookTakeover, readHookFile } from '../agents/hooks.ts';
import { backUp } from '../backups.ts';
import { editConfig } from '../config-file.ts';
import type { Change, SetupPlan } from '../plan.ts';
import { readEditable } from '../user-file.ts';
import { runsBashHook, withBashFallback } from './bash-sandboxes.ts';

const BARE_COMMAND = /^[^;&|]*\/\.claude\/hooks\/claude-notify\.sh["']?$/;
const BASH_CLAUDEBAR_FILES = [
  'notify.conf',
  'hooks/claudebar-lib',
  'claudebar-focus.sh',
  'notifier-sessions',
];

export interface Takeover extends SetupPlan {
  hooks: HookTakeover;
  /** These changes come after the hooks', since the plugin may be the only sign that there is a takeover to finish. */
  pluginRemoval: Change[];
}

export function planTakeover(system: System, pluginDirs: string[]): Takeover {
  const claudeDir = `${system.paths.userHome}/.claude`;
  const plugins = [...new Set(pluginDirs)]
    .map((dir) => `${dir}/claudebar.3s.sh`)
    .filter((file) => statOf(file)?.isFile());
  // A user's own script may be called claude-notify.sh too, so other files of the Bash claudebar must be
  // present.
  const wasInstalled =
    plugins.length > 0 || BASH_CLAUDEBAR_FILES.some((file) => statOf(`${claudeDir}/${file}`));
  const isBashHook: CommandTest = (command) => wasInstalled && BARE_COMMAND.test(command);
  const settingsFile = `${claudeDir}/settings.json`;
  const settings = wasInstalled ? (readHookFile(settingsFile, SETTINGS_FORMAT) ?? '') : '';
  const hasHooks = eventsWith(settings, isBashHook, SETTINGS_FORMAT).length > 0;
  const customisedEvents = eventsWith(
    settings,
    (command) => runsBashHook(command) && !isBashHook(command),
    SETTINGS_FORMAT,
  );

  const isActive = hasHooks || plugins.length > 0;
  const values =
    isActive || !statOf(system.paths.config)
      ? planSettingsImport(claudeDir, system)
      : { changes: [], notes: [] };
  const retire = (file: string): Change => ({
    summary: `Replace the Bash claudebar's plugin, ${withTilde(file, system.paths.userHome)} (backed up)`,
    apply() {
      backUp(file, system);
      fs.rmSync(file);
    },
  });
  const finish = (text: string, file: string): string =>
    wasInstalled && file === settingsFile
      ? withBashFallback(text, SETTINGS_FORMAT, file, system.paths)
      : text;
  return {
    hooks: { isReplaced: isBashHook, finish },
    changes: values.changes,
    pluginRemoval: plugins.map(retire),
    notes: [
      ...(hasHooks
        ? ["These hooks replace the Bash claudebar's. Its scripts in ~/.claude stay, for its sandboxes."]
        : []),
      ...(customisedEvents.length > 0
        ? [
            `Left in place, as they do more than run claude-notify.sh: your hooks for ${customisedEvents.join(', ')}.`,
          ]
        : []),
      ...values.notes,
    ],
  };
}

function planSettingsImport(claudeDir: string, system: System): SetupPlan {
  const { paths } = system;
  const found = [...parseAssignments(readUserText(`${claudeDir}/notify.conf`) ?? '').values];
  if (statOf(`${claudeDir}/notify-sounds-on`)) found.push(['ALERT_SOUNDS', '1']);
  if (found.length === 0) return { changes: [], notes: [] };
  const current = readEditable(paths.config) ?? configTemplate();
  const alreadySet = parseAssignments(current).values;

  const imported = new Map<SettingKey, string>();
  const skipped: string[] = [];
  for (const [key, written] of found.filter(([name]) => !alreadySet.has(name))) {
    // notify.conf was run by a shell and our config never is, so a leading ~ or $HOME is expanded here.
    const value = written.replace(/^(~|\$HOME|\$\{HOME\})(?=\/)/, () => paths.userHome);
    if (isSettingKey(key) && !/[$`]/.test(value) && SETTINGS[key].parse(value) !== undefined)
      imported.set(key, value);
    else skipped.push(key);
  }
  const edit = (config: string): string =>
    [...imported]
      .filter(([key]) => !parseAssignments(config).values.has(key))
      .reduce((text, [key, value]) => withSetting(text, key, value), config);
  const summary = `Take over ${[...imported.keys()].join(', ')} from the Bash claudebar's notify.conf`;
  return {
    changes: imported.size > 0 ? [{ summary, apply: () => editConfig(system, edit) }] : [],
    notes:
      skipped.length > 0
        ? [`Not taken from notify.conf, as unknown, invalid or in need of a shell: ${skipped.join(', ')}.`]
        : [],
  };
}
