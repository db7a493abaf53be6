// Finds the setting that a name stands for or, after a typo, was probably meant to.
import { closestMatch } from 'leven';
import { aliasOf, SETTING_KEYS, type SettingKey } from './settings.ts';

/** Longer than any setting's name with a few typos. A line of the file can be of any length. */
const LONGEST_NAME = 64;
const LETTERS_PER_TYPO = 4;

/** Accepts any letter case, and a setting's alias. */
export function settingNamed(name: string): SettingKey | undefined {
  const upperCase = name.toUpperCase();
  return SETTING_KEYS.find((key) => key === upperCase || aliasOf(key) === upperCase);
}

/** The setting with a similar spelling, or else one whose name holds all of this one's words. */
export function nearestSetting(name: string): SettingKey | undefined {
  const words = name.toUpperCase().match(/[A-Z\d]+/g);
  if (!words || name.length > LONGEST_NAME) return undefined;
  const spelling = words.join('_');
  const mostEdits = Math.floor(spelling.length / LETTERS_PER_TYPO);
  const names = [...SETTING_KEYS, ...SETTING_KEYS.map(aliasOf)];
  const withAllWords = SETTING_KEYS.filter((key) => words.every((word) => key.includes(word)));
  const nearest =
    closestMatch(spelling, names, { maxDistance: mostEdits }) ?? closestMatch(spelling, withAllWords);
  return nearest === undefined ? undefined : settingNamed(nearest);
}
