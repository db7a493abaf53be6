import { parse } from 'dotenv';
import { messageOf } from '../base/errors.ts';
import type { Problem } from '../model/problem.ts';
import { readUserText } from '../system/files.ts';
import { type Env, type Paths, withTilde } from '../system/paths.ts';
import { nearestSetting, settingNamed } from './names.ts';
import { aliasOf, type Config, masked, SETTING_KEYS, SETTINGS } from './settings.ts';

export interface LoadedConfig {
  config: Config;
  problems: Problem[];
}

/** Parses line by line, so that a line which is not KEY=value can be reported instead of silently skipped. */
export function parseAssignments(text: string): { values: Map<string, string>; strayLines: number[] } {
  const values = new Map<string, string>();
  const strayLines: number[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [assignment] = Object.entries(parse(line));
    if (assignment) values.set(assignment[0].toUpperCase(), assignment[1].trim());
    else strayLines.push(index + 1);
  }
  return { values, strayLines };
}

function unknownKeyProblem(key: string, fileName: string): Problem {
  const nearest = nearestSetting(key);
  return {
    kind: 'badConfig',
    what: `${key} is not a setting`,
    remedy: `${nearest ? `Did you mean ${nearest}? ` : ''}Correct or remove it in ${fileName}`,
  };
}

export function resolveConfig(text: string, env: Env, fileName: string): LoadedConfig {
  const { values, strayLines } = parseAssignments(text);
  const problems = [...values.keys()]
    .filter((key) => !settingNamed(key))
    .map((key) => unknownKeyProblem(key, fileName));
  if (strayLines.length > 0) {
    const remedy = 'Correct it, and save the file as plain UTF-8 text';
    problems.push({
      kind: 'badConfig',
      what: `Line ${strayLines[0]} of ${fileName} is not KEY=value`,
      remedy,
    });
  }

  const entries = SETTING_KEYS.map((key) => {
    const setting = SETTINGS[key];
    const fromEnv = (env[key] ?? env[aliasOf(key)])?.trim();
    const given = fromEnv ?? values.get(key) ?? values.get(aliasOf(key)) ?? setting.default;
    const value = setting.parse(given);
    if (value === undefined && given !== '') {
      const where = fromEnv === undefined ? fileName : 'the environment';
      const assignment = `${key}=${masked(key, given)}`;
      problems.push({
        kind: 'invalidSetting',
        setting: key,
        assignment,
        what: `${assignment} is not valid, so the default applies`,
        remedy: `In ${where}, it must be ${setting.accepts}`,
      });
    }
    return [key, value ?? setting.parse(setting.default)];
  });
  const config = Object.fromEntries(entries) as Config;
  if (config.NEXT_SHORTCUT && config.NEXT_SHORTCUT === config.MENU_SHORTCUT) {
    problems.push({
      kind: 'badConfig',
      what: 'NEXT_SHORTCUT is the same as MENU_SHORTCUT, so it is off',
      remedy: `Change one in ${fileName}`,
    });
    config.NEXT_SHORTCUT = '';
  }
  return { config, problems };
}

export function loadConfig(paths: Paths, env: Env): LoadedConfig {
  const fileName = withTilde(paths.config, paths.userHome);
  try {
    return resolveConfig(readUserText(paths.config) ?? '', env, fileName);
  } catch (error) {
    const { config, problems } = resolveConfig('', env, fileName);
    const what = `${fileName} cannot be read: ${messageOf(error)}`;
    return {
      config,
      problems: [{ kind: 'badConfig', what, remedy: 'Make it a readable file, or delete it' }, ...problems],
    };
  }
}
