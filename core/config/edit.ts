// Produces the config file's text: the initial template, and a copy with one setting changed or removed.
import { wrongUsage } from '../base/errors.ts';
import { parseAssignments } from './load.ts';
import { settingNamed } from './names.ts';
import { SETTING_KEYS, type SettingKey, SETTINGS } from './settings.ts';

export function configTemplate(): string {
  const sections = SETTING_KEYS.map(
    (key) => `# ${SETTINGS[key].meaning}.\n# ${key}=${SETTINGS[key].default}\n`,
  );
  const header =
    '# claudebar settings, format 1. One KEY=value a line; the environment wins over this file.\n';
  return [header, ...sections].join('\n');
}

/** Sets one key and leaves every other line, and any comment after the value, as it is. */
export function withSetting(text: string, key: SettingKey, value: string): string {
  const written = [value, `"${value}"`, `'${value}'`].find(
    (form) => parseAssignments(`${key}=${form}`).values.get(key) === value,
  );
  if (written === undefined)
    throw wrongUsage(`${key} cannot hold that value`, 'leave out its quotes and line breaks');

  const upToValue = String.raw`^([^\S\r\n]*(?:export +)?${key}[ \t]*(?:=|: )[ \t]*)`;
  const assignment = new RegExp(
    String.raw`${upToValue}(?:"[^"\r\n]*"|'[^'\r\n]*'|(?:[^#\r\n]*[^#\s])?)`,
    'gim',
  );
  if (assignment.test(text)) return text.replace(assignment, (_, start: string) => start + written);

  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const line = `${key}=${written}`;
  const example = new RegExp(`^# ${key}=.*$`, 'm');
  if (example.test(text)) return text.replace(example, (comment) => comment + eol + line);
  return text + (text === '' || text.endsWith('\n') ? '' : eol) + line + eol;
}

/** Removes each line that assigns the name, or another name of the same setting, and changes nothing else. */
export function withoutSetting(text: string, name: string): string {
  const canonical = (given: string): string => settingNamed(given) ?? given.toUpperCase();
  const unwanted = canonical(name);
  const assignsIt = (line: string): boolean =>
    [...parseAssignments(line).values.keys()].map(canonical).includes(unwanted);
  // A byte order mark belongs to the file, and not to its first line.
  return text.replace(/[^\r\n\ufeff][^\r\n]*(?:\r\n?|\n)?/g, (line) => (assignsIt(line) ? '' : line));
}
