// Plans saving the settings that a command's flags give into the config file.
import { wrongUsage } from '../core/base/errors.ts';
import { configTemplate, withSetting } from '../core/config/edit.ts';
import { resolveConfig } from '../core/config/load.ts';
import { type Config, type SettingKey, SETTINGS } from '../core/config/settings.ts';
import { withTilde } from '../core/system/paths.ts';
import type { System } from '../core/system/system.ts';
import { assertServable } from '../serve/validate.ts';
import type { Change } from './plan.ts';
import { readEditable, saveUserFile } from './user-file.ts';

export type Settings = Partial<Record<SettingKey, string>>;

export interface SettingsChange {
  /** The config as the file will have it after the change, ignoring environment variables. */
  config: Config;
  changes: Change[];
}

/** Refuses values that are not valid, or that `serve` could not start with. */
export function planSettings(settings: Settings, { paths }: System): SettingsChange {
  const given = Object.entries(settings).filter(([, value]) => value !== undefined) as [SettingKey, string][];
  const before = readEditable(paths.config);
  let text = before ?? configTemplate();
  for (const [key, value] of given) {
    if (SETTINGS[key].parse(value) === undefined)
      throw wrongUsage(`${key} must be ${SETTINGS[key].accepts}.`);
    text = withSetting(text, key, value);
  }
  const shown = withTilde(paths.config, paths.userHome);
  const loaded = resolveConfig(text, {}, shown);
  assertServable(loaded);
  const apply = (): void => saveUserFile(paths.config, text, 0o600);
  const summary = `Save ${given.map(([key]) => key).join(', ')} in ${shown}`;
  return { config: loaded.config, changes: text === before ? [] : [{ summary, apply }] };
}
